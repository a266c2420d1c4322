# LuaJIT is built from source, since the versions before 2023 that systems still have compile `#t`
# wrongly in a loop that appends to the same table through another name. Its own Makefile knows each
# processor, and writes beside the sources, so it runs in a copy.
rowan_find_source(luajit src/lua.h COPYRIGHT)
find_program(ROWAN_MAKE NAMES gmake make REQUIRED)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/luajit)
add_custom_command(
  OUTPUT ${copy}/src/ljamalg.o ${copy}/src/lj_vm.o
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${luajit_source} ${copy}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${copy}/src -P ${CMAKE_CURRENT_SOURCE_DIR}/patch_luajit.cmake
  COMMAND ${ROWAN_MAKE} -s E=@: -C ${copy}/src BUILDMODE=static LJCORE_O=ljamalg.o "CFLAGS=-fPIC -w"
          "CC=${CMAKE_C_COMPILER_LAUNCHER} ${CMAKE_C_COMPILER}" luajit.h ljamalg.o lj_vm.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard -G "lua*" -G "lj_*" ${copy}/src/ljamalg.o
  DEPENDS patch_luajit.cmake
  COMMENT "Building LuaJIT"
  VERBATIM)
add_custom_target(luajit DEPENDS ${copy}/src/ljamalg.o ${copy}/src/lj_vm.o)
add_dependencies(rowan-engine luajit)
set_source_files_properties(${copy}/src/ljamalg.o ${copy}/src/lj_vm.o TARGET_DIRECTORY rowan-engine
                            PROPERTIES GENERATED ON EXTERNAL_OBJECT ON)
target_sources(rowan-engine PRIVATE ${copy}/src/ljamalg.o ${copy}/src/lj_vm.o)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS engine/*.lua)
rowan_part(lua SOURCES ${sources})
target_include_directories(rowan-lua SYSTEM PRIVATE ${luajit_source}/src)
target_include_directories(rowan-engine SYSTEM INTERFACE $<BUILD_INTERFACE:${luajit_source}/src>)
rowan_embed(rowan-engine rw_lua_modules ${modules})
