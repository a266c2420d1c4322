rowan_find_source(miniaudio miniaudio.h LICENSE)

# Version 0.11.22 leaks a context whenever it finds no PulseAudio server, which Rowan asks for again
# and again. So a mended copy is compiled.
file(READ ${miniaudio_source}/miniaudio.h code)
set(unref "((ma_pa_context_unref_proc)pContext->pulse.pa_context_unref)((ma_pa_context*)pPulseContext);")
foreach(failure IN ITEMS "Failed to connect PulseAudio context." "Waiting for connection failed.")
  string(REPLACE "${failure}\");\n        ((ma_pa_mainloop_free_proc)"
                 "${failure}\"); ${unref}\n        ((ma_pa_mainloop_free_proc)" code "${code}")
endforeach()
set(implementation ${CMAKE_CURRENT_BINARY_DIR}/miniaudio.c)
file(CONFIGURE OUTPUT ${implementation} CONTENT "#define MINIAUDIO_IMPLEMENTATION\n@code@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.c ../../platform/miniaudio/*.c)
target_sources(rowan-engine PRIVATE ${sources} ${implementation})
target_link_libraries(rowan-engine PUBLIC stb ${CMAKE_DL_LIBS})

rowan_prefix_names(miniaudio_names.h "^(MA_API|MA_PRIVATE) " "ma_[a-z0-9A-Z_]+\\("
                   NAMES ma_atomic_global_lock FILES ${miniaudio_source}/miniaudio.h)

# Its options change its structs, so it and its users take them from one header.
set(headers -isystem${miniaudio_source} -isystem${CMAKE_CURRENT_BINARY_DIR})
set(own_options -w -DNDEBUG -fno-sanitize=undefined
                -include ${PROJECT_SOURCE_DIR}/src/platform/miniaudio/options.h)
set_source_files_properties(${sources} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers}")
set_source_files_properties(${implementation} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers};${own_options}")
