# The operating system's part of librowan-core. `core_libraries` is what linking that needs.
set(here ${CMAKE_CURRENT_LIST_DIR})
if(WIN32)
  file(GLOB system_sources CONFIGURE_DEPENDS ${here}/*.c ${here}/windows/*.c)
  rowan_library(musl-text FROM musl)
  set(core_libraries lib::musl-text -lws2_32 -lbcrypt -lshlwapi -static
                     -Wl,--stack,8388608) # as much as on Linux
  # MinGW's own printf is the standard's, and that of Windows is not.
  target_compile_definitions(rowan-core PUBLIC _WIN32_WINNT=0x0A00 __USE_MINGW_ANSI_STDIO=1)
  # GCC cannot align the stack for AVX there, and does not know it.
  target_compile_options(rowan-core PUBLIC -Wa,-muse-unaligned-vector-move
                         "$<$<COMPILE_LANGUAGE:C>:SHELL:-include ${here}/windows/strings.h>")
  find_file(ROWAN_RUNTIME_LICENCE doc/mingw-w64-common/copyright REQUIRED PATHS /usr/share)
  rowan_licence(MinGW-w64 ${ROWAN_RUNTIME_LICENCE})
else()
  file(GLOB system_sources CONFIGURE_DEPENDS ${here}/*.c ${here}/posix/*.c ${here}/linux/*.c)
  set(core_libraries -lm -pthread -ldl)
  find_package(PkgConfig REQUIRED)
endif()
target_sources(rowan-core PRIVATE ${system_sources})
target_link_libraries(rowan-core PUBLIC ${core_libraries})
