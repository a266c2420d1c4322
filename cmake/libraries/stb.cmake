# Each is a file of its own, so that a game may bring its own copy of any. The system's Dear ImGui
# needs the truetype that packs with rect_pack.
foreach(name IN ITEMS image image_write rect_pack truetype)
  string(TOUPPER ${name} upper)
  file(WRITE ${generated}/${name}.c "#include <stb_rect_pack.h>\n"
                                    "#define STB_${upper}_IMPLEMENTATION\n#include <stb_${name}.h>\n")
  configure_file(${source}/stb_${name}.h include/stb_${name}.h COPYONLY)
  target_sources(library PRIVATE ${generated}/${name}.c)
endforeach()
compile(stb_vorbis.c)
configure_file(${source}/stb_vorbis.c include/stb_vorbis.h COPYONLY)
target_include_directories(library PUBLIC ${generated}/include)
target_compile_options(library PRIVATE -fwrapv)
notice(LICENSE)
