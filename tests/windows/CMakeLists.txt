# The tests as a Windows program. `./dev test --windows` runs it under wine, and then has Linux's
# tests drive rowan.exe in the stories that need a shell.
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ../*.c)

# These start other programs, need X11 or ALSA, or use POSIX's own sockets.
set(posix_only audio/device_test cli/ docs/ editor/ export/install_test export/tutorial_test
               geometry/corpus_test golden/ net/sockets_test source/ support/keep_libraries tilemap/tiled_test
               tree/threads_main window/window_test window/x11)
list(JOIN posix_only "|" posix_only)
list(FILTER sources EXCLUDE REGEX "^(\\.\\./(${posix_only})|editor_test|git|stories_test)")

add_executable(rowan-tests ${sources})
target_include_directories(rowan-tests PRIVATE .. .)
target_compile_definitions(rowan-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               PROGRAMS="${PROJECT_BINARY_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_compile_options(rowan-tests PRIVATE -O0 "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/posix.h")
target_link_libraries(rowan-tests PRIVATE rowan-editor ${engine_libraries})
add_dependencies(rowan-tests rowan)
include(../examples.cmake)

add_executable(git git.c)
target_link_libraries(git PRIVATE rowan-core ${linking}/resources.o)
add_dependencies(git rowan-plugin)
set_target_properties(git PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
