rowan_library(angelscript)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(angelscript SOURCES ${sources} LIBRARIES lib::angelscript)
