add_executable(rowan-player main.c)
target_link_libraries(rowan-player PRIVATE rowan-engine)

# An export's libraries lie in lib/. Unlike a RUNPATH, an RPATH also serves what those need in turn.
set_target_properties(rowan-player PROPERTIES INSTALL_RPATH "$ORIGIN/lib" BUILD_WITH_INSTALL_RPATH ON)
target_link_options(rowan-player PRIVATE LINKER:--disable-new-dtags)

# Every export copies it. The names of its functions stay, for backtraces.
target_link_options(rowan-player PRIVATE LINKER:--strip-debug)
