# As an archive, it gives each program only the commands that that one names.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(rowan-cli STATIC ${sources})
target_link_libraries(rowan-cli PUBLIC rowan-engine)

add_executable(rowan main.c)
target_link_libraries(rowan PRIVATE rowan-cli rowan-editor rowan-ship)
add_dependencies(rowan rowan-player)
