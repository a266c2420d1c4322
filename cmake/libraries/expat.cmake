compile(expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c)
file(WRITE ${generated}/expat_config.h "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n"
                                       "#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n")
target_include_directories(library PUBLIC ${source}/expat/lib PRIVATE ${generated})
target_compile_definitions(library PUBLIC XML_STATIC)
notice(COPYING)
