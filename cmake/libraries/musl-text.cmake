# Functions on text that Windows lacks, from musl. src/platform/windows/strings.h declares them.
set(source ${SOURCES}/musl)
compile(src/string/memmem.c src/string/memrchr.c src/string/stpcpy.c src/string/strcasestr.c
        src/string/strsep.c src/regex/fnmatch.c)
configure_file(${source}/include/fnmatch.h include/fnmatch.h COPYONLY)

# MinGW's strtod rounds some numbers that lie just below a power of two up to it.
configure_file(${source}/src/internal/floatscan.c private/floatscan.c COPYONLY)
target_sources(library PRIVATE musl-text/strtod.c)
set_source_files_properties(musl-text/strtod.c PROPERTIES COMPILE_OPTIONS -mlong-double-64)

foreach(header IN ITEMS floatscan locale_impl shgetc)
  file(WRITE ${generated}/private/${header}.h "")
endforeach()
target_include_directories(library PUBLIC ${generated}/include PRIVATE ${generated}/private)
target_compile_options(library PRIVATE -include ${PROJECT_SOURCE_DIR}/musl/features.h)
