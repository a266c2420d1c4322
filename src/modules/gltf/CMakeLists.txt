enable_language(CXX)

pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
target_sources(rowan-engine PRIVATE ${sources})
target_link_libraries(rowan-engine PUBLIC PkgConfig::tinygltf)
