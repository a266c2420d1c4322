# A target for each file here but fuzz.c. They need Clang.
file(GLOB targets CONFIGURE_DEPENDS *.c)
list(FILTER targets EXCLUDE REGEX "/fuzz\\.c$")
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} ${source} fuzz.c)
  target_link_libraries(fuzz-${name} PRIVATE rowan-engine)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
