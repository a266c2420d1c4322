cmake_minimum_required(VERSION 3.20)
project(pegs C)

find_package(rowan 0.1 REQUIRED)

add_executable(pegs main.c board.c cannon.c menus.c)
target_compile_features(pegs PRIVATE c_std_11)
target_link_libraries(pegs PRIVATE rowan::rowan)

# `rowan export` puts the libraries that the program needs into lib/ beside it.
if(NOT WIN32)
  set_target_properties(pegs PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  target_link_options(pegs PRIVATE LINKER:--disable-new-dtags)
endif()
