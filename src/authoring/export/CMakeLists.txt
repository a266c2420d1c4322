file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(rowan-ship STATIC ${sources})
target_link_libraries(rowan-ship PUBLIC rowan-engine)

file(RELATIVE_PATH installed_player ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBEXECDIR}/rowan/rowan-player)
target_compile_definitions(rowan-ship PRIVATE RW_INSTALLED_PLAYER="${installed_player}")

set(templates ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS ${templates}/*)
rowan_embed(rowan-ship rw_template_files BASE ${templates} ${template_files})

# Where the font's licence is not a file of its own, the copy inside the font has to serve.
find_file(ROWAN_DEFAULT_FONT_LICENCE
          NAMES doc/fonts-dejavu-core/copyright licenses/dejavu-sans-fonts/LICENSE
                licenses/ttf-dejavu/LICENSE
          PATHS /usr/share /usr/local/share)
set(licences ${CMAKE_CURRENT_BINARY_DIR}/Rowan)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE Rowan COPYONLY)
if(ROWAN_DEFAULT_FONT_LICENCE)
  configure_file(${ROWAN_DEFAULT_FONT_LICENCE} DejaVu COPYONLY)
  list(APPEND licences ${CMAKE_CURRENT_BINARY_DIR}/DejaVu)
endif()
get_property(source_licences GLOBAL PROPERTY rowan_source_licences)
rowan_embed(rowan-ship rw_licence_files ${licences} ${source_licences})
