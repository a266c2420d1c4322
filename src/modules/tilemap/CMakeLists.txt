pkg_check_modules(tiled_formats REQUIRED IMPORTED_TARGET GLOBAL expat libcjson zlib libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::tiled_formats)
