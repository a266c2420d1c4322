cmake_minimum_required(VERSION 3.20)
project(rowan VERSION 0.1.0 LANGUAGES C CXX)

option(ROWAN_TESTS "Build the tests, which need Criterion" ON)
option(ROWAN_BENCH "Build the benchmarks" OFF)
option(ROWAN_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(ROWAN_WERROR "Treat compiler warnings as errors" OFF)
set(ROWAN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Without fused multiply-adds, the scalar and the vector path give the same bits.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
if(ROWAN_WERROR)
  add_compile_options(-Werror)
endif()
if(ROWAN_SANITIZE)
  add_compile_options(-fsanitize=${ROWAN_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(-fsanitize=${ROWAN_SANITIZE})
endif()
if(ROWAN_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS
     src/base/*.c src/ecs/*.c src/tree/*.c src/text/*.c src/scene/*.c)
add_library(rowan-core STATIC ${core_sources})
target_include_directories(rowan-core PUBLIC include src)
target_link_libraries(rowan-core PUBLIC m Threads::Threads)

include(cmake/embed.cmake)
include(cmake/sources.cmake)

file(GLOB engine_sources CONFIGURE_DEPENDS src/runtime/*.c src/simulation/*.c src/plugins/*.c
     src/edit/*.c)
add_library(rowan-engine STATIC ${engine_sources})
set_target_properties(rowan-engine PROPERTIES OUTPUT_NAME rowan)
pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL stb libpng libwebpdemux libwebp)
target_link_libraries(rowan-engine PUBLIC rowan-core PkgConfig::images)

include(cmake/public_api.cmake)

file(GLOB plugin_lists CONFIGURE_DEPENDS src/plugins/*/CMakeLists.txt)
foreach(plugin_list IN LISTS plugin_lists)
  get_filename_component(plugin_folder ${plugin_list} DIRECTORY)
  add_subdirectory(${plugin_folder})
endforeach()

add_subdirectory(src/editor)

include(GNUInstallDirs)
add_subdirectory(src/ship)
add_subdirectory(src/cli)
add_subdirectory(src/player)
include(cmake/install.cmake)

if(ROWAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(ROWAN_BENCH)
  add_subdirectory(bench)
endif()

if(ROWAN_FUZZ)
  add_subdirectory(fuzz)
elseif(ROWAN_WERROR)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
  add_library(rowan-fuzz-lint OBJECT ${fuzz_sources})
  target_link_libraries(rowan-fuzz-lint PRIVATE rowan-core)
endif()
