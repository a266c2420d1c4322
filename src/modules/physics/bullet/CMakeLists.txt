rowan_library(bullet)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(bullet SOURCES ${sources} LIBRARIES lib::bullet)
