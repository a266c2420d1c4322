compile(imgui*.cpp misc/cpp/*.cpp backends/imgui_impl_opengl3.cpp backends/imgui_impl_sdl.cpp
        backends/imgui_impl_sdl2.cpp EXCEPT "_demo\\.cpp$")
target_include_directories(library PUBLIC ${source} ${source}/misc/cpp PRIVATE ${SOURCES}/sdl2/include)
notice(LICENSE.txt)
