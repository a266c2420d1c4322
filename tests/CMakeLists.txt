pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.c)
list(FILTER test_sources EXCLUDE REGEX "_main\\.c$|/tests/windows/")
add_executable(rowan-tests ${test_sources})

# The stories, and a session at the editor, with rowan.exe under wine.
file(GLOB story_sources CONFIGURE_DEPENDS */stories_test.c)
add_executable(rowan-wine-tests EXCLUDE_FROM_ALL ${story_sources} windows/editor_test.c lua/stage.c lua/story.c
               editor/user.c window/desktop.c window/x11.c render/studio.c scene/workshop.c authoring/desk.c
               geometry/samples.c support/doubles.c)
target_compile_definitions(rowan-wine-tests PRIVATE DRIVES_WINDOWS
                                                    PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/windows/bin")
target_compile_definitions(rowan-tests PRIVATE PROGRAMS="${PROJECT_BINARY_DIR}")

foreach(program IN ITEMS rowan-tests rowan-wine-tests)
  target_include_directories(${program} PRIVATE .)
  target_compile_definitions(${program} PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                                BUILD_FOLDER="${PROJECT_BINARY_DIR}")
  target_link_libraries(${program} PRIVATE rowan-editor ${engine_libraries} PkgConfig::criterion)
endforeach()
add_dependencies(rowan-tests rowan rowan-manual)
if(ROWAN_SANITIZE)
  target_sources(rowan PRIVATE support/keep_libraries.c)
  target_sources(rowan-player PRIVATE support/keep_libraries.c)
  target_sources(rowan-server PRIVATE support/keep_libraries.c)
endif()
include(examples.cmake)
add_test(NAME rowan-tests COMMAND rowan-tests)

add_executable(rowan-thread-tests tree/threads_main.c tree/threads.c support/doubles.c)
target_include_directories(rowan-thread-tests PRIVATE .)
target_link_libraries(rowan-thread-tests PRIVATE rowan-core)
