# Flags and libraries must come from the same package: floats against doubles links, and then
# corrupts the heap.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(bullet SOURCES ${sources} LIBRARIES PkgConfig::bullet)
