# A native plugin links nothing of Rowan's, so a program that links the engine keeps every function
# of the public headers and exports those alone, with the portable maths. `program_options` are the
# link options for that, which name files in `linking`.
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/rowan/*.h
     ${PROJECT_SOURCE_DIR}/include/rowan/extend/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})

set(public_functions "")
foreach(header IN LISTS public_headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "rw_[a-z0-9_]+\\(" names "${text}")
  list(APPEND public_functions ${names})
endforeach()
list(TRANSFORM public_functions REPLACE "\\($" "")
list(REMOVE_DUPLICATES public_functions)
list(APPEND public_functions ${portable_math})
list(JOIN public_functions " " kept_functions)

set(linking ${PROJECT_BINARY_DIR}/linking)
file(CONFIGURE OUTPUT ${linking}/public_api.ld CONTENT "EXTERN(rw_portable_math @kept_functions@)\n" @ONLY)
if(WIN32)
  include(${PROJECT_SOURCE_DIR}/src/platform/windows/linking/linking.cmake)
else()
  file(CONFIGURE OUTPUT ${linking}/public_api.list CONTENT "{ @public_functions@; };\n" @ONLY)
  set(program_options -Wl,--dynamic-list=${linking}/public_api.list)
endif()
list(PREPEND program_options -Wl,${linking}/public_api.ld)
target_link_options(rowan-engine INTERFACE ${program_options})
set_property(TARGET rowan-engine APPEND PROPERTY INTERFACE_LINK_DEPENDS ${linking}/public_api.ld)
