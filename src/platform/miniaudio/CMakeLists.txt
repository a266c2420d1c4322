# miniaudio plays for the platform, and decodes and mixes for the audio module. It loads the system's
# sound libraries while it runs, and only once an output is opened.
rowan_find_source(miniaudio)
rowan_licence(miniaudio ${miniaudio_source}/LICENSE)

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

rowan_prefix_names(miniaudio_names.h "^(MA_API|MA_PRIVATE) " "ma_[a-z0-9A-Z_]+\\("
                   NAMES ma_atomic_global_lock FILES ${miniaudio_source}/miniaudio.h)
add_library(miniaudio-headers INTERFACE)
target_include_directories(miniaudio-headers SYSTEM INTERFACE ${miniaudio_source}
                                                              ${CMAKE_CURRENT_BINARY_DIR})

# Its options change its structs, so it and its users take them from one header.
rowan_part(miniaudio SOURCES ${implementation})
target_link_libraries(rowan-miniaudio PRIVATE miniaudio-headers)
target_compile_options(rowan-miniaudio PRIVATE -w -DNDEBUG -fno-sanitize=undefined
                                               "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/options.h")

if(ROWAN_WITH_SOUND_OUTPUT)
  rowan_part(sound DEVICE SOURCES sound.c)
  target_link_libraries(rowan-sound PRIVATE miniaudio-headers)
endif()
