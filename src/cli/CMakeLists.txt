file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(rowan ${sources})
target_link_libraries(rowan PRIVATE rowan-editor rowan-ship)
add_dependencies(rowan rowan-player)
