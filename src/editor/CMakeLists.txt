pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(rowan-editor STATIC ${sources})
target_link_libraries(rowan-editor PUBLIC rowan-engine PRIVATE rowan-ship PkgConfig::imgui
                                    PkgConfig::sdl2 PkgConfig::epoxy)
