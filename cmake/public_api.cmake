# A native plugin links nothing of Rowan's, so a program that links the engine keeps every function
# of the public headers and exports those alone.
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
list(JOIN public_functions " " kept_functions)

set(kept_file ${PROJECT_BINARY_DIR}/public_api.ld)
set(exported_file ${PROJECT_BINARY_DIR}/public_api.list)
file(CONFIGURE OUTPUT ${kept_file} CONTENT "EXTERN(@kept_functions@)\n" @ONLY)
file(CONFIGURE OUTPUT ${exported_file} CONTENT "{ @public_functions@; };\n" @ONLY)
target_link_options(rowan-engine INTERFACE ${kept_file} LINKER:--dynamic-list=${exported_file})
set_property(TARGET rowan-engine APPEND PROPERTY INTERFACE_LINK_DEPENDS ${exported_file})
