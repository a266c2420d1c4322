enable_language(CXX)

pkg_check_modules(box2d REQUIRED IMPORTED_TARGET GLOBAL box2d)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(box2d SOURCES ${sources} LIBRARIES PkgConfig::box2d)
