file(GLOB sources CONFIGURE_DEPENDS *.c)
rowan_part(audio SOURCES ${sources})
target_link_libraries(rowan-audio PRIVATE miniaudio-headers)
