# Builds the one library that NAME.cmake describes, for rowan_library in ../libraries.cmake.
#
# A recipe adds files and flags to the target `library`, and calls `notice`. Its source is in
# ${source}, beside that of the others in ${SOURCES}.
cmake_minimum_required(VERSION 3.20)
project(${NAME} LANGUAGES C CXX)

include(math.cmake)
add_compile_options(-O2 -w)
add_compile_definitions(NDEBUG)
set(source ${SOURCES}/${NAME})
set(generated ${PROJECT_BINARY_DIR})
add_library(library STATIC)
set_target_properties(library PROPERTIES OUTPUT_NAME rowan-${NAME} EXPORT_NAME ${NAME})

# compile(PATTERN... [EXCEPT REGEX]) adds the source's files that match.
function(compile)
  cmake_parse_arguments(given "" EXCEPT "" ${ARGN})
  list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND ${source}/)
  file(GLOB files ${given_UNPARSED_ARGUMENTS})
  if(given_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${given_EXCEPT})
  endif()
  target_sources(library PRIVATE ${files})
endfunction()

# notice(FILE...) names the licences that must go with it. A header's is its first comment.
function(notice)
  set(notices "")
  foreach(file IN LISTS ARGN)
    file(READ ${source}/${file} text)
    if(file MATCHES "\\.h$")
      string(FIND "${text}" "*/" end)
      string(SUBSTRING "${text}" 0 ${end} text)
    endif()
    string(APPEND notices "${text}\n")
  endforeach()
  file(WRITE ${generated}/notice.txt "${notices}")
endfunction()

include(${NAME}.cmake)
export(TARGETS library NAMESPACE lib:: FILE target.cmake)
