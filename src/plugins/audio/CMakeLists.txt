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

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources} ${implementation})
target_link_libraries(rowan-engine PUBLIC stb ${CMAKE_DL_LIBS})

# Its names get Rowan's prefix, so that a game may link a miniaudio of its own.
file(STRINGS ${miniaudio_source}/miniaudio.h declarations REGEX "^(MA_API|MA_PRIVATE) ")
string(REGEX MATCHALL "ma_[a-z0-9A-Z_]+\\(" names "${declarations}")
list(TRANSFORM names REPLACE "\\(" "")
list(APPEND names ma_atomic_global_lock)
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "#define \\1 rw_\\1\n")
list(JOIN names "" renames)
file(CONFIGURE OUTPUT miniaudio_names.h CONTENT "@renames@" @ONLY)

# Its options change its structs, so it and its users take them from one header.
set(headers -isystem${miniaudio_source} -isystem${CMAKE_CURRENT_BINARY_DIR})
set(own_options -w -DNDEBUG -fno-sanitize=undefined
                -include ${CMAKE_CURRENT_SOURCE_DIR}/miniaudio_options.h)
set_source_files_properties(${sources} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers}")
set_source_files_properties(${implementation} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers};${own_options}")
