add_executable(rowan-player main.c)
target_link_libraries(rowan-player PRIVATE rowan-engine)

# The same archive, without the libraries of its devices.
add_executable(rowan-server main.c)
target_link_libraries(rowan-server PRIVATE -Wl,--whole-archive rowan-stand-ins -Wl,--no-whole-archive
                                           $<TARGET_FILE:rowan-engine> rowan-core ${server_libraries})
target_link_options(rowan-server PRIVATE $<TARGET_PROPERTY:rowan-engine,INTERFACE_LINK_OPTIONS>)
set_target_properties(rowan-server PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(rowan-server rowan-engine)
if(WIN32)
  add_dependencies(rowan-player rowan-plugin)
  add_dependencies(rowan-server rowan-plugin)
endif()

foreach(program IN ITEMS rowan-player rowan-server)
  # Every export copies it. The names of its functions stay, for backtraces.
  target_link_options(${program} PRIVATE LINKER:--strip-debug)

  # An export's libraries lie in lib/. Unlike a RUNPATH, an RPATH also serves what those need in turn.
  if(NOT WIN32)
    set_target_properties(${program} PROPERTIES INSTALL_RPATH "$ORIGIN/lib" BUILD_WITH_INSTALL_RPATH ON)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  endif()
endforeach()
