rowan_library(tinygltf SYSTEM tinygltf FROM tinygltf json)
rowan_library(cjson SYSTEM libcjson)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(gltf SOURCES ${sources} LIBRARIES lib::tinygltf lib::cjson)
