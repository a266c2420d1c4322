enable_language(CXX)
include(CheckCXXSourceRuns)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(rowan-bench ${bench_sources})
target_link_libraries(rowan-bench PRIVATE rowan-editor ${engine_libraries})
add_dependencies(rowan-bench rowan)
set_target_properties(rowan-bench PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF)

# The library stays as it is released. The peers, and the loops that call Rowan, get the most that
# the compiler and this processor can give.
target_compile_options(rowan-bench PRIVATE -O3 -ffp-contract=fast)
target_compile_definitions(rowan-bench PRIVATE NDEBUG)
check_cxx_source_runs(
  "int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
  host_has_avx2)
if(host_has_avx2)
  target_compile_options(rowan-bench PRIVATE -mavx2 -mfma)
endif()

find_path(entt_folder entt/entity/registry.hpp HINTS $ENV{ENTT_PREFIX}/include
          PATHS ${PROJECT_SOURCE_DIR}/build-bench/entt/include)
find_path(toml_folder toml++/toml.h)
foreach(peer IN ITEMS entt toml)
  string(TOUPPER ${peer} upper)
  if(${peer}_folder)
    target_include_directories(rowan-bench SYSTEM PRIVATE ${${peer}_folder})
  endif()
  target_compile_definitions(rowan-bench PRIVATE HAS_${upper}=$<BOOL:${${peer}_folder}>)
endforeach()

find_program(godot godot3-server)
target_compile_definitions(
  rowan-bench PRIVATE HAS_GODOT=$<BOOL:${godot}> GODOT="${godot}" ROWAN="$<TARGET_FILE:rowan>"
                      SCRIPTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scripts")

find_program(love love)
set_source_files_properties(drawing.cpp main.cpp PROPERTIES COMPILE_DEFINITIONS
                            "HAS_LOVE=$<BOOL:${love}>;LOVE=\"${love}\"")

find_program(luajit_command luajit)
target_compile_definitions(
  rowan-bench PRIVATE HAS_LUAJIT=$<BOOL:${luajit_command}> LUAJIT="${luajit_command}"
                      EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
