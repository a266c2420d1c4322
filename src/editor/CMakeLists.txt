rowan_library(imgui EDITOR SYSTEM imgui FROM imgui sdl2)
find_file(ROWAN_IMGUI_LICENCE doc/libimgui-dev/copyright PATHS /usr/share)
if(ROWAN_IMGUI_LICENCE AND NOT WIN32)
  rowan_licence(imgui ${ROWAN_IMGUI_LICENCE} EDITOR)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(rowan-editor STATIC ${sources})
target_link_libraries(rowan-editor PUBLIC rowan-engine PRIVATE rowan-ship lib::imgui lib::sdl2 lib::epoxy)
