pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS gl/shaders/*.glsl)
target_sources(rowan-engine PRIVATE ${sources})
rowan_embed(rowan-engine rw_render_shaders ${shaders})
target_link_libraries(rowan-engine PUBLIC PkgConfig::epoxy ${CMAKE_DL_LIBS})
