pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.c)
list(FILTER test_sources EXCLUDE REGEX "_main\\.c$")
add_executable(rowan-tests ${test_sources})
target_include_directories(rowan-tests PRIVATE .)
target_compile_definitions(rowan-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(rowan-tests PRIVATE rowan-editor PkgConfig::criterion)
add_dependencies(rowan-tests rowan rowan-manual)
if(ROWAN_SANITIZE)
  target_sources(rowan PRIVATE support/keep_libraries.c)
  target_sources(rowan-player PRIVATE support/keep_libraries.c)
endif()
add_test(NAME rowan-tests COMMAND rowan-tests)

add_executable(rowan-thread-tests tree/threads_main.c tree/threads.c support/doubles.c)
target_include_directories(rowan-thread-tests PRIVATE .)
target_link_libraries(rowan-thread-tests PRIVATE rowan-core)
