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
