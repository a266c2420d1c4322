cmake_minimum_required(VERSION 3.20)
project(game C)

find_package(rowan 0.1 REQUIRED)

add_executable(game main.c)
target_compile_features(game PRIVATE c_std_11)
target_link_libraries(game PRIVATE rowan::rowan)

# `rowan export` puts the libraries that the program needs into lib/ beside it.
set_target_properties(game PROPERTIES BUILD_RPATH "$ORIGIN/lib")
target_link_options(game PRIVATE LINKER:--disable-new-dtags)
