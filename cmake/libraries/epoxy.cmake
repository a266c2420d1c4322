file(MAKE_DIRECTORY ${generated}/epoxy)
foreach(api IN ITEMS gl wgl)
  execute_process(
    COMMAND python3 ${source}/src/gen_dispatch.py --source --header --srcdir=${generated}
            --includedir=${generated}/epoxy ${source}/registry/${api}.xml
    COMMAND_ERROR_IS_FATAL ANY)
  target_sources(library PRIVATE ${generated}/${api}_generated_dispatch.c)
endforeach()
file(WRITE ${generated}/private/config.h "")
compile(src/dispatch_common.c src/dispatch_wgl.c)
target_include_directories(library PUBLIC ${source}/include ${generated}
                                   PRIVATE ${source}/src ${generated}/private)
target_compile_definitions(library PUBLIC EPOXY_PUBLIC=extern)
# Thousands of functions that each run once.
target_compile_options(library PRIVATE -O0)
target_link_libraries(library PUBLIC opengl32 gdi32)
notice(COPYING)
