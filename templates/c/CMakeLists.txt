cmake_minimum_required(VERSION 3.20)
project(game C)

find_package(rowan 0.1 REQUIRED)

add_executable(game main.c)
target_link_libraries(game PRIVATE rowan::rowan)

# The same game as a dedicated server: cmake --build build --target server
add_executable(server EXCLUDE_FROM_ALL main.c)
target_link_libraries(server PRIVATE rowan::server)

foreach(program IN ITEMS game server)
  target_compile_features(${program} PRIVATE c_std_11)
  # `rowan export` puts the libraries that the program needs into lib/ beside it.
  if(NOT WIN32)
    set_target_properties(${program} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  endif()
endforeach()
