file(GLOB sources CONFIGURE_DEPENDS *.c)
rowan_part(ui SOURCES ${sources})
