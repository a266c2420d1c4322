file(GLOB sources CONFIGURE_DEPENDS *.c)
rowan_part(particles SOURCES ${sources})
