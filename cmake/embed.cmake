# rowan_embed(TARGET SYMBOL [BASE FOLDER] FILE...) compiles text files into TARGET, as
# `const rw_embedded_file SYMBOL[]`. Each goes by its name, or by its path from the base.
# Run as a script, this file writes that source.

if(CMAKE_SCRIPT_MODE_FILE)
  string(REPLACE "|" ";" files "${FILES}")
  set(arrays "")
  set(entries "")
  set(index 0)
  foreach(path IN LISTS files)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    get_filename_component(name ${path} NAME)
    if(BASE)
      file(RELATIVE_PATH name ${BASE} ${path})
    endif()
    string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND entries "{\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${OUTPUT}
       "#include \"core/base/embedded.h\"\n${arrays}const rw_embedded_file ${SYMBOL}[] = {\n${entries}{0}};\n")
  return()
endif()

function(rowan_embed target symbol)
  cmake_parse_arguments(given "" BASE "" ${ARGN})
  set(paths "")
  foreach(file IN LISTS given_UNPARSED_ARGUMENTS)
    get_filename_component(path ${file} ABSOLUTE)
    list(APPEND paths ${path})
  endforeach()
  string(REPLACE ";" "|" joined "${paths}")
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} -DFILES=${joined}
            -DBASE=${given_BASE} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  # A generated file belongs to the folder that makes it, so it gets a target there.
  add_library(${symbol} OBJECT ${output})
  target_include_directories(${symbol} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()
