/* Adds three things to a script's text. Nothing moves to another line.
 *
 * Each loop, `goto` and function gets a countdown. LuaJIT runs no debug hook inside a compiled
 * loop, so this is what lets an endless one be stopped.
 *
 * A view gives a colour or a list as a copy, and only the text can tell `view.rgba.a = 1` from a
 * change to a copy that the script has kept. So that becomes `__rw_edit(view, "view").rgba.a = 1`,
 * and `table.insert(view.list, 1)` becomes `__rw_edit(table.insert)(__rw_edit(view, "view").list,
 * 1)`. See engine/edits.lua.
 *
 * A tail call drops its line from the stack, where the engine's errors look for it. So
 * `return node:get(key)` becomes `return __rw_pass(node:get(key))`. The script's own functions keep
 * their tail calls, which may go on for ever. */
#ifndef RW_SCRIPT_LUA_INSTRUMENT_H
#define RW_SCRIPT_LUA_INSTRUMENT_H

#include "rowan/extend/buffer.h"

typedef struct rw_lua_names {
    /* Whether any view gives a table for a property of this name. */
    bool (*is_copy)(const void *user, const char *name);
    const void *user;
    const char *functions; /* those that scripts are given, each between two spaces */
} rw_lua_names;

/* `source` is valid Lua, and terminated. The result is a chunk that takes the first count, the
 * function to call when it runs out, which gives the next, `__rw_edit` and `__rw_pass`. It returns
 * a function that makes a fresh closure of the script. Returns NULL, or where the source uses one
 * of the names that these keep for themselves. */
const char *rw_lua_instrument(const char *source, size_t length, const rw_lua_names *names,
                              rw_buffer *out);

#endif
