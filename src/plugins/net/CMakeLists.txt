pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::enet)
