# What a program for Windows links beside the engine, and what a plugin for it links.
set(here ${CMAKE_CURRENT_LIST_DIR})

# The public headers also have types, macros and inline functions, and those of parts that are off.
add_custom_command(
  OUTPUT ${linking}/public_api.def ${PROJECT_BINARY_DIR}/public_api.h
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DNAMES=${kept_functions}" -DBUILD=${PROJECT_BINARY_DIR}
          "-DARCHIVES=$<TARGET_FILE:rowan-core>|$<TARGET_FILE:rowan-engine>|$<TARGET_FILE:lib::musl>"
          -P ${here}/list_exports.cmake
  DEPENDS rowan-core rowan-engine ${here}/list_exports.cmake
  VERBATIM)
add_custom_command(
  OUTPUT ${linking}/resources.o
  COMMAND ${CMAKE_RC_COMPILER} -I ${here} ${here}/resources.rc ${linking}/resources.o
  DEPENDS ${here}/resources.rc ${here}/rowan.ico ${here}/manifest.xml)
add_library(rowan-plugin STATIC ${here}/forwarding.c ${PROJECT_BINARY_DIR}/public_api.h ${linking}/resources.o)
target_include_directories(rowan-plugin PRIVATE ${PROJECT_BINARY_DIR})
set_source_files_properties(${linking}/resources.o PROPERTIES HEADER_FILE_ONLY ON)
set(program_options -Wl,${linking}/public_api.def -Wl,${linking}/resources.o)
