rowan_stand_in(ROWAN_WITH_DRAWING no_drawing.c)

if(ROWAN_WITH_RENDER)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "^(gl/|no_drawing)")
  rowan_part(render SOURCES ${sources})
endif()

if(ROWAN_WITH_DRAWING)
  file(GLOB sources CONFIGURE_DEPENDS gl/*.c)
  file(GLOB shaders CONFIGURE_DEPENDS gl/shaders/*.glsl)
  rowan_part(gl DEVICE SOURCES ${sources} LIBRARIES lib::epoxy)
  rowan_embed(rowan-engine rw_render_shaders ${shaders})
endif()
