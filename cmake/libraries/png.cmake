compile(png*.c EXCEPT "pngtest\\.c$")
configure_file(${source}/scripts/pnglibconf.h.prebuilt include/pnglibconf.h COPYONLY)
target_include_directories(library PUBLIC ${source} ${generated}/include PRIVATE ${SOURCES}/zlib)
notice(LICENSE)
