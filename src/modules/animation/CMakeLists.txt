file(GLOB sources CONFIGURE_DEPENDS *.c)
rowan_part(animation SOURCES ${sources})
