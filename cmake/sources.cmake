# Libraries that Rowan builds from their source, which `./dev` fetches into a cache.
set(ROWAN_SOURCES "" CACHE PATH "A folder that has a folder of source for each such library")

# rowan_find_source(NAME FILE LICENCE) sets NAME_source to the library's folder, which must have FILE.
# Its LICENCE then goes into packages and exports.
function(rowan_find_source name file licence)
  if(ROWAN_SOURCES)
    set(cache "${ROWAN_SOURCES}")
  elseif(NOT "$ENV{ROWAN_SOURCES}" STREQUAL "")
    set(cache "$ENV{ROWAN_SOURCES}")
  elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(cache "$ENV{XDG_CACHE_HOME}/rowan/sources")
  else()
    set(cache "$ENV{HOME}/.cache/rowan/sources")
  endif()
  # A build that has found it keeps it, whoever runs that build next.
  set(folder "${cache}/${name}")
  if(NOT EXISTS "${folder}/${file}" AND NOT ROWAN_SOURCES AND rowan_found_${name})
    set(folder "${rowan_found_${name}}")
  endif()
  if(NOT EXISTS "${folder}/${file}")
    message(FATAL_ERROR "There is no ${cache}/${name}/${file}. On Debian, `./dev build` fetches it. "
                        "Elsewhere, set ROWAN_SOURCES to a folder that has the source in ${name}/.")
  endif()
  set(rowan_found_${name} "${folder}" CACHE INTERNAL "")
  set(${name}_source "${folder}" PARENT_SCOPE)
  configure_file("${folder}/${licence}" ${PROJECT_BINARY_DIR}/licences/${name} COPYONLY)
  set_property(GLOBAL APPEND PROPERTY rowan_source_licences ${PROJECT_BINARY_DIR}/licences/${name})
endfunction()

# rowan_prefix_names(HEADER LINES CALL [NAMES NAME...] FILES FILE...) writes a header that gives a
# library's names Rowan's prefix, so that a game may link a copy of its own. The names are what CALL
# matches, up to its bracket, in the lines of the files that LINES matches.
function(rowan_prefix_names header lines call)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "NAMES;FILES")
  set(names ${given_NAMES})
  foreach(file IN LISTS given_FILES)
    file(STRINGS ${file} declarations REGEX "${lines}")
    string(REGEX MATCHALL "${call}" found "${declarations}")
    list(TRANSFORM found REPLACE " *\\(" "")
    list(APPEND names ${found})
  endforeach()
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE "(.+)" "#define \\1 rw_\\1\n")
  list(JOIN names "" renames)
  file(CONFIGURE OUTPUT ${header} CONTENT "@renames@" @ONLY)
endfunction()
