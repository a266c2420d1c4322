# The examples that are in C, for the golden hashes.
set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB pegs_sources CONFIGURE_DEPENDS ${examples}/pegs/*.c)
add_executable(pegs ${pegs_sources})
target_link_libraries(pegs PRIVATE rowan-engine)

add_library(orbit MODULE ${examples}/plugin/orbit.c)
target_include_directories(orbit PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(orbit PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_link_libraries(orbit PRIVATE rowan-plugin -static)
  add_dependencies(pegs rowan-plugin)
endif()
add_dependencies(rowan-tests pegs orbit)
