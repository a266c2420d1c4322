compile(*.c EXCEPT "/gz[a-z]+\\.c$")
target_include_directories(library PUBLIC ${source})
notice(LICENSE)
