enable_language(CXX)

# The package has no pkg-config file.
find_path(angelscript_headers angelscript/scriptarray.h REQUIRED)
find_library(angelscript_library angelscript REQUIRED)
find_library(angelscript_addons angelscript-addon REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
rowan_part(angelscript SOURCES ${sources} LIBRARIES ${angelscript_addons} ${angelscript_library})
target_include_directories(rowan-angelscript SYSTEM PRIVATE ${angelscript_headers})
