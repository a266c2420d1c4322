compile(library/*.c)
target_include_directories(library PUBLIC ${source}/include PRIVATE ${source}/library)
notice(LICENSE)
