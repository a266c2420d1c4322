# What `cmake --install` and the .deb hold. No installed file names the prefix, so an install can move.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package)

install(TARGETS rowan rowan-server rowan-core rowan-engine rowan-stand-ins)
set(players ${CMAKE_INSTALL_LIBEXECDIR}/rowan)
install(TARGETS rowan-player DESTINATION ${players})
install(DIRECTORY ${licence_folder} DESTINATION ${players})
install(DIRECTORY include/rowan TYPE INCLUDE)
install(DIRECTORY ${linking}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/rowan)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN "*.so" EXCLUDE PATTERN "*.dll" EXCLUDE
        PATTERN ".rowan" EXCLUDE
        PATTERN "build" EXCLUDE)

if(WIN32)
  install(TARGETS rowan-plugin)
  install(FILES cmake/windows.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/rowan)
else()
  add_custom_command(OUTPUT ${generated}/rowan.1 COMMAND rowan --man > ${generated}/rowan.1
                     DEPENDS rowan)
  add_custom_target(rowan-manual ALL DEPENDS ${generated}/rowan.1)
  install(FILES ${generated}/rowan.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

  # What `./dev build windows` has made, if it has: for exports and plugins.
  set(windows ${PROJECT_BINARY_DIR}/windows)
  install(FILES ${windows}/rowan-player.exe ${windows}/rowan-server.exe ${windows}/librowan-plugin.a
          DESTINATION ${players}/windows OPTIONAL)
  install(DIRECTORY ${windows}/licences DESTINATION ${players}/windows OPTIONAL)
endif()

# These works are compiled in, so their notices go with Rowan's own.
get_property(licences GLOBAL PROPERTY rowan_licences)
set(notices "")
foreach(licence IN LISTS licences)
  file(READ ${licence} notice)
  if(notices)
    string(APPEND notices "\n\nRowan also holds the following work.\n\n")
  endif()
  string(APPEND notices "${notice}")
endforeach()
file(CONFIGURE OUTPUT ${generated}/copyright CONTENT "@notices@" @ONLY)
install(FILES ${generated}/copyright TYPE DOC)

# The libraries are static, so whoever links one needs all that its plugins have asked for.
if(ROWAN_SANITIZE)
  list(APPEND core_libraries -fsanitize=${ROWAN_SANITIZE})
endif()
function(list_link_flags result)
  set(flags "")
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      list(APPEND flags ${library})
      continue()
    endif()
    get_target_property(kind ${library} TYPE)
    if(kind STREQUAL STATIC_LIBRARY)
      install(FILES $<TARGET_FILE:${library}> TYPE LIB)
      string(REPLACE lib:: -lrowan- flag ${library})
      list(APPEND flags ${flag})
    endif()
    get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
    if(needs)
      list(TRANSFORM needs PREPEND -l REGEX "^[^-]")
      list(APPEND flags ${needs})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
list_link_flags(core_links ${core_libraries})
list_link_flags(engine_links ${engine_libraries} -lstdc++)
list_link_flags(server_links ${server_libraries} -lstdc++)
list(JOIN core_links " " core_flags)
list(JOIN engine_links " " engine_flags)
string(REPLACE ${linking} "\${_rowan_libraries}/rowan" installed_options "${program_options}")
string(REPLACE ${linking} "\${libdir}/rowan" program_flags "${program_options}")
list(JOIN program_flags " " program_flags)
file(RELATIVE_PATH prefix_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" prefix_from_libraries ${prefix_from_libraries})

foreach(name IN ITEMS rowan.pc rowan-core.pc rowan-config.cmake)
  configure_file(${templates}/${name}.in ${generated}/${name} @ONLY)
endforeach()
write_basic_package_version_file(${generated}/rowan-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/rowan.pc ${generated}/rowan-core.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${generated}/rowan-config.cmake ${generated}/rowan-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/rowan)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME rowan-${PROJECT_VERSION}-windows)
else()
  set(CPACK_GENERATOR DEB)
  set(CPACK_PRE_BUILD_SCRIPTS ${templates}/finish_deb.cmake)
endif()
set(CPACK_PACKAGE_CONTACT "The Rowan authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game scene engine with an editor")
set(CPACK_PACKAGE_DESCRIPTION
    "Rowan runs a tree of nodes on an archetype ECS. Scenes are TOML or RON text,
scripts are Lua or AngelScript, and every game also runs headless.

This package has the program, the dedicated server, the C headers and the static libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, libpulse0 | libasound2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, pkg-config")
include(CPack)
