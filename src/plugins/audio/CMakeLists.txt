pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::openal stb)
