# CPack runs this on the files that it is about to pack. It has stripped only the programs.
file(GLOB_RECURSE archives ${CPACK_TEMPORARY_DIRECTORY}/*.a)
list(FILTER archives EXCLUDE REGEX /windows/)
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/*/rowan.1)
execute_process(COMMAND strip --strip-debug ${archives} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
