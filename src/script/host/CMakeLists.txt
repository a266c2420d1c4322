file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
