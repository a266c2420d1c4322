# The devices. What is in posix/ is a part of librowan-core.
rowan_stand_in(ROWAN_WITH_WINDOW none/window.c)
rowan_stand_in(ROWAN_WITH_SOUND_OUTPUT none/sound.c)

if(ROWAN_WITH_WINDOW)
  pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
  file(GLOB sources CONFIGURE_DEPENDS sdl/*.c)
  rowan_part(window DEVICE SOURCES ${sources} LIBRARIES PkgConfig::sdl2)
endif()

if(ROWAN_WITH_DRAWING)
  pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
  rowan_part(gl-context DEVICE SOURCES egl/gl_context.c LIBRARIES PkgConfig::epoxy)
endif()

if(ROWAN_WITH_AUDIO)
  add_subdirectory(miniaudio)
endif()
