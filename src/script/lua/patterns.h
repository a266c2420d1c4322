#ifndef RW_SCRIPT_LUA_PATTERNS_H
#define RW_SCRIPT_LUA_PATTERNS_H

#include <lua.h>

/* A Lua function. It takes the function that raises once a script's time is up, and gives a table
 * of `find`, `match`, `gmatch` and `gsub` that call it now and then. Its upvalue is the address of
 * the int32_t that counts their steps. */
int rw_lua_make_patterns(lua_State *state);

#endif
