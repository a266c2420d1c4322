enable_language(CXX)

pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(gltf SOURCES ${sources} LIBRARIES PkgConfig::tinygltf)
