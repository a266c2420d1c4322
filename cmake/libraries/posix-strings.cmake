# Functions on text that Windows lacks, from musl. src/platform/windows/strings.h declares them.
set(source ${SOURCES}/musl)
compile(src/string/memmem.c src/string/memrchr.c src/string/stpcpy.c
        src/string/strcasestr.c src/string/strsep.c src/regex/fnmatch.c)
configure_file(${source}/include/fnmatch.h include/fnmatch.h COPYONLY)
file(WRITE ${generated}/private/locale_impl.h "")
target_include_directories(library PUBLIC ${generated}/include PRIVATE ${generated}/private)
target_compile_options(library PRIVATE -include ${PROJECT_SOURCE_DIR}/musl/features.h)
