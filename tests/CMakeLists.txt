pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.c)
add_executable(rowan-tests ${test_sources})
target_include_directories(rowan-tests PRIVATE .)
target_compile_definitions(rowan-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(rowan-tests PRIVATE rowan-editor PkgConfig::criterion)
add_dependencies(rowan-tests rowan rowan-manual)
add_test(NAME rowan-tests COMMAND rowan-tests)
