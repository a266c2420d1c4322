compile(lib/common/*.c lib/decompress/*.c)
target_include_directories(library PUBLIC ${source}/lib)
target_compile_definitions(library PRIVATE ZSTD_DISABLE_ASM)
notice(LICENSE)
