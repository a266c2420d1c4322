file(GLOB sources CONFIGURE_DEPENDS *.c character/*.c)
target_sources(rowan-engine PRIVATE ${sources})

add_subdirectory(bullet)
add_subdirectory(box2d)
