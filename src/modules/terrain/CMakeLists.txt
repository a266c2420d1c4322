file(GLOB sources CONFIGURE_DEPENDS *.c)
rowan_part(terrain SOURCES ${sources})
