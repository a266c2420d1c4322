cmake_minimum_required(VERSION 3.20)
project(rowan VERSION 0.1.0 LANGUAGES C CXX)

option(ROWAN_TESTS "Build the tests, which need Criterion" ON)
option(ROWAN_BENCH "Build the benchmarks" OFF)
option(ROWAN_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(ROWAN_WERROR "Treat compiler warnings as errors" OFF)
set(ROWAN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
include(cmake/switches.cmake)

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

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/core/*.c src/platform/posix/*.c)
add_library(rowan-core STATIC ${core_sources})
target_include_directories(rowan-core PUBLIC include src)
target_link_libraries(rowan-core PUBLIC m Threads::Threads)

include(cmake/embed.cmake)
include(cmake/parts.cmake)
include(cmake/sources.cmake)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/assets/*.c src/engine/*.c src/script/host/*.c src/authoring/*.c src/runner/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/authoring/export/")
add_library(rowan-engine STATIC ${engine_sources})
set_target_properties(rowan-engine PROPERTIES OUTPUT_NAME rowan)
pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL stb libpng libwebpdemux libwebp)
target_link_libraries(rowan-engine PUBLIC rowan-core PkgConfig::images ${CMAKE_DL_LIBS})
target_include_directories(rowan-engine PUBLIC ${PROJECT_BINARY_DIR}/include)
set_property(GLOBAL PROPERTY rowan_libraries PkgConfig::images ${CMAKE_DL_LIBS})
set_property(GLOBAL PROPERTY rowan_server_libraries PkgConfig::images ${CMAKE_DL_LIBS})

# Linked whole, ahead of librowan, this keeps the devices in that archive from being linked.
add_library(rowan-stand-ins STATIC)
target_include_directories(rowan-stand-ins PRIVATE include src)

include(cmake/public_api.cmake)

add_subdirectory(src/platform)
add_subdirectory(src/modules/physics)
add_subdirectory(src/modules/render)
foreach(folder IN ITEMS modules/animation modules/audio modules/gltf modules/net modules/particles
                        modules/terrain modules/tilemap modules/ui script/angelscript script/lua)
  get_filename_component(name ${folder} NAME)
  string(TOUPPER ${name} name)
  if(ROWAN_WITH_${name})
    add_subdirectory(src/${folder})
  endif()
endforeach()
get_property(engine_libraries GLOBAL PROPERTY rowan_libraries)
get_property(server_libraries GLOBAL PROPERTY rowan_server_libraries)

# The default font is compiled in, so that a game looks the same on a machine without it.
if(ROWAN_WITH_UI OR ROWAN_WITH_WINDOW)
  find_file(ROWAN_DEFAULT_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
  rowan_embed(rowan-engine rw_default_font_files ${ROWAN_DEFAULT_FONT})
endif()

if(ROWAN_WITH_WINDOW)
  add_subdirectory(src/editor)
endif()

include(GNUInstallDirs)
add_subdirectory(src/authoring/export)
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
