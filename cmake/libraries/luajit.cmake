# Versions before 2023, which systems still have, compile `#t` wrongly in a loop that appends to the
# same table through another name.
#
# LuaJIT's own Makefile knows each processor. It writes beside the sources, so it runs in a copy.
find_program(make NAMES gmake make REQUIRED)
set(copy ${generated}/luajit)
set(objects ${copy}/src/ljamalg.o ${copy}/src/lj_vm.o)
if(CMAKE_CROSSCOMPILING)
  set(cross HOST_CC=cc TARGET_SYS=${CMAKE_SYSTEM_NAME})
endif()
list(JOIN math_options " " flags)
add_custom_command(
  OUTPUT ${objects}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${source} ${copy}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${copy}/src -P ${PROJECT_SOURCE_DIR}/luajit/patch.cmake
  COMMAND ${make} -s E=@: -C ${copy}/src BUILDMODE=static LJCORE_O=ljamalg.o ${cross}
          "CFLAGS=-w -ffp-contract=off -fno-math-errno ${flags}"
          "CC=${CMAKE_C_COMPILER_LAUNCHER} ${CMAKE_C_COMPILER}" luajit.h ljamalg.o lj_vm.o
  VERBATIM)
target_sources(library PRIVATE ${objects})
set_target_properties(library PROPERTIES LINKER_LANGUAGE C)
target_include_directories(library PUBLIC ${copy}/src)
notice(COPYRIGHT)
