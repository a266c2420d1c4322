enable_language(CXX)

# The package has no pkg-config file.
find_path(angelscript_headers angelscript/scriptarray.h REQUIRED)
find_library(angelscript_library angelscript REQUIRED)
find_library(angelscript_addons angelscript-addon REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
target_sources(rowan-engine PRIVATE ${sources})
target_include_directories(rowan-engine SYSTEM PRIVATE ${angelscript_headers})
target_link_libraries(rowan-engine PUBLIC ${angelscript_addons} ${angelscript_library})
