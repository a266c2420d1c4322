# What `cmake --install` and the .deb hold. No installed file names the prefix, so an install can move.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package)

install(TARGETS rowan rowan-server rowan-core rowan-engine rowan-stand-ins)
install(TARGETS rowan-player DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/rowan)
install(DIRECTORY include/rowan TYPE INCLUDE)
install(FILES ${kept_file} ${exported_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/rowan)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN "*.so" EXCLUDE PATTERN ".rowan" EXCLUDE
        PATTERN "build" EXCLUDE)

add_custom_command(OUTPUT ${generated}/rowan.1 COMMAND rowan --man > ${generated}/rowan.1
                   DEPENDS rowan)
add_custom_target(rowan-manual ALL DEPENDS ${generated}/rowan.1)
install(FILES ${generated}/rowan.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# These works are compiled in, so their notices go with Rowan's own.
get_property(source_licences GLOBAL PROPERTY rowan_source_licences)
find_file(ROWAN_IMGUI_LICENCE doc/libimgui-dev/copyright PATHS /usr/share)
file(READ LICENSE notices)
foreach(licence IN ITEMS ${ROWAN_DEFAULT_FONT_LICENCE} ${ROWAN_IMGUI_LICENCE} ${source_licences})
  if(licence)
    file(READ ${licence} notice)
    string(APPEND notices "\n\nRowan also holds the following work.\n\n${notice}")
  endif()
endforeach()
file(CONFIGURE OUTPUT ${generated}/copyright CONTENT "@notices@" @ONLY)
install(FILES ${generated}/copyright TYPE DOC)

# The libraries are static, so whoever links one needs all that its plugins have asked for.
set(core_libraries -lm -pthread)
if(ROWAN_SANITIZE)
  list(APPEND core_libraries -fsanitize=${ROWAN_SANITIZE})
endif()
function(list_link_flags result)
  set(flags "")
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^PkgConfig::(.+)")
      list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(IS_ABSOLUTE ${library})
      list(APPEND flags ${library})
    else()
      list(APPEND flags -l${library})
    endif()
  endforeach()
  list(APPEND flags -lstdc++)
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
list_link_flags(engine_links ${engine_libraries})
list_link_flags(server_links ${server_libraries})
list(JOIN core_libraries " " core_flags)
list(JOIN engine_links " " engine_flags)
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

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Rowan authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game scene engine with an editor")
set(CPACK_PACKAGE_DESCRIPTION
    "Rowan runs a tree of nodes on an archetype ECS. Scenes are TOML or RON text,
scripts are Lua or AngelScript, and every game also runs headless.

This package has the program, the dedicated server, the C headers and the static libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${templates}/finish_deb.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, libpulse0 | libasound2")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, pkg-config")
include(CPack)
