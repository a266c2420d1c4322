pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

file(GLOB sources CONFIGURE_DEPENDS sdl/*.c)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::sdl2)
