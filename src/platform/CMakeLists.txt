# The devices. system.cmake has the rest.
rowan_stand_in(ROWAN_WITH_WINDOW none/window.c)
rowan_stand_in(ROWAN_WITH_SOUND_OUTPUT none/sound.c)

if(ROWAN_WITH_WINDOW)
  rowan_library(sdl2 SYSTEM sdl2)
  file(GLOB sources CONFIGURE_DEPENDS sdl/*.c)
  rowan_part(window DEVICE SOURCES ${sources} LIBRARIES lib::sdl2)
endif()

if(ROWAN_WITH_DRAWING)
  rowan_library(epoxy SYSTEM epoxy)
  set(context egl)
  if(WIN32)
    set(context wgl)
  endif()
  rowan_part(gl-context DEVICE SOURCES ${context}/gl_context.c LIBRARIES lib::epoxy)
endif()

if(ROWAN_WITH_AUDIO)
  add_subdirectory(miniaudio)
endif()
