rowan_library(box2d)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(box2d SOURCES ${sources} LIBRARIES lib::box2d)
