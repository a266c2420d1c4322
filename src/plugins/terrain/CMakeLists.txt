pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::png)
