pkg_check_modules(tiled_formats REQUIRED IMPORTED_TARGET GLOBAL expat libcjson zlib libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
rowan_part(tilemap SOURCES ${sources} LIBRARIES PkgConfig::tiled_formats)
