/* Puts a countdown into each loop, `goto` and function of a script.
 *
 * LuaJIT runs no debug hook inside a compiled loop, so this is what lets an endless one be stopped.
 * Nothing moves to another line. */
#ifndef RW_PLUGINS_LUA_INSTRUMENT_H
#define RW_PLUGINS_LUA_INSTRUMENT_H

#include "base/buffer.h"

/* `source` is valid Lua, and terminated. The result is a chunk that takes the first count and the
 * function to call when it runs out, which gives the next. It returns a function that makes a fresh
 * closure of the script.
 * Returns NULL, or where the source uses one of the names that the countdown keeps for itself. */
const char *rw_lua_instrument(const char *source, size_t length, rw_buffer *out);

#endif
