# rowan_part(NAME [DEVICE] SOURCES FILE... [LIBRARIES LIBRARY...]) adds files to librowan.
#
# Each part is compiled with the flags of its own libraries alone, so a switch recompiles no other.
# The server links no library of a DEVICE part, and has stand-ins for that part's functions.
function(rowan_part name)
  cmake_parse_arguments(PARSE_ARGV 1 given DEVICE "" "SOURCES;LIBRARIES")
  add_library(rowan-${name} OBJECT ${given_SOURCES})
  target_link_libraries(rowan-${name} PRIVATE rowan-core ${common_libraries} ${given_LIBRARIES})
  target_sources(rowan-engine PRIVATE $<TARGET_OBJECTS:rowan-${name}>)
  foreach(library IN LISTS given_LIBRARIES)
    target_link_libraries(rowan-engine INTERFACE $<LINK_ONLY:${library}>)
  endforeach()
  set_property(GLOBAL APPEND PROPERTY rowan_libraries ${given_LIBRARIES})
  if(NOT given_DEVICE)
    set_property(GLOBAL APPEND PROPERTY rowan_server_libraries ${given_LIBRARIES})
  endif()
endfunction()

# rowan_stand_in(SWITCH FILE) names what takes a device's place: always in the server, and in
# librowan too if the switch is off.
function(rowan_stand_in switch file)
  get_filename_component(path ${file} ABSOLUTE)
  target_sources(rowan-stand-ins PRIVATE ${path})
  if(NOT ${switch})
    target_sources(rowan-engine PRIVATE ${path})
  endif()
endfunction()
