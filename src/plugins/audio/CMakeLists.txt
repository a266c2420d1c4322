rowan_find_source(miniaudio miniaudio.c LICENSE)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources} ${miniaudio_source}/miniaudio.c)
target_link_libraries(rowan-engine PUBLIC stb ${CMAKE_DL_LIBS})

# Its names get Rowan's prefix, so that a game may link a miniaudio of its own.
file(STRINGS ${miniaudio_source}/miniaudio.h declarations REGEX "^(MA_API|MA_PRIVATE) ")
string(REGEX MATCHALL "ma_[a-z0-9A-Z_]+\\(" names "${declarations}")
list(TRANSFORM names REPLACE "\\(" "")
list(APPEND names ma_atomic_global_lock)
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "#define \\1 rw_\\1\n")
list(JOIN names "" renames)
file(CONFIGURE OUTPUT miniaudio_names.h CONTENT "@renames@" @ONLY)

# Its options change its structs, so it and its users take them from one header.
set(headers -isystem${miniaudio_source} -isystem${CMAKE_CURRENT_BINARY_DIR})
set(own_options -w -fno-sanitize=undefined -include ${CMAKE_CURRENT_SOURCE_DIR}/miniaudio_options.h)
set_source_files_properties(${sources} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers}")
set_source_files_properties(${miniaudio_source}/miniaudio.c TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers};${own_options}")
