/* C functions that the engine's Lua calls through the FFI, apart from the API table's.
 * None runs Lua or raises. One that returns a status leaves its message in the engine's call. */
#ifndef RW_SCRIPT_LUA_BRIDGE_H
#define RW_SCRIPT_LUA_BRIDGE_H

#include "script/lua/host.h"

typedef struct rw_lua_function {
    const char *name;
    const char *type; /* as the FFI spells it */
    void (*address)(void);
} rw_lua_function;

#define RW_LUA_FUNCTION(name, type)                                                                \
    { #name, type, (void (*)(void))(name) }

/* Each list ends with a NULL name. */
extern const rw_lua_function rw_lua_data_functions[];
extern const rw_lua_function rw_lua_file_functions[];
extern const rw_lua_function rw_lua_host_functions[];

#endif
