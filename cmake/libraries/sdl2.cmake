# Its SDL_config.h knows Windows.
set(folders . atomic audio audio/dummy audio/disk audio/directsound audio/wasapi audio/winmm core/windows cpuinfo dynapi
            events file filesystem/windows haptic haptic/windows hidapi joystick joystick/hidapi
            joystick/virtual joystick/windows libm loadso/windows locale locale/windows misc
            misc/windows power power/windows render render/* sensor sensor/windows stdlib thread
            thread/windows timer timer/windows video video/dummy video/windows video/yuv2rgb)
list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
compile(${folders} src/thread/generic/SDL_syscond.c)
target_include_directories(library PUBLIC ${source}/include PRIVATE ${source}/src/video/khronos)
# With this guard set, SDL asks for nothing that only Microsoft's headers have.
target_compile_definitions(library PUBLIC SDL_MAIN_HANDLED
                                   PRIVATE HAVE_LIBC DECLSPEC= _INC_WINSDKVER)
target_link_libraries(library PUBLIC gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)
notice(LICENSE.txt src/hidapi/LICENSE-orig.txt src/video/yuv2rgb/LICENSE)
