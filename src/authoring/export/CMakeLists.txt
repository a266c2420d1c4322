file(GLOB sources CONFIGURE_DEPENDS *.c)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/export_linux\\.c$")
endif()
add_library(rowan-ship STATIC ${sources})
target_link_libraries(rowan-ship PUBLIC rowan-engine)

file(RELATIVE_PATH players ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/rowan)
target_compile_definitions(rowan-ship PRIVATE RW_INSTALLED_PLAYERS="${players}")

set(templates ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS ${templates}/*)
rowan_embed(rowan-ship rw_template_files BASE ${templates} ${template_files})
