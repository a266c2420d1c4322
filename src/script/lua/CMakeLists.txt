pkg_check_modules(luajit REQUIRED IMPORTED_TARGET GLOBAL luajit)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS engine/*.lua)
rowan_part(lua SOURCES ${sources} LIBRARIES PkgConfig::luajit)
rowan_embed(rowan-engine rw_lua_modules ${modules})
