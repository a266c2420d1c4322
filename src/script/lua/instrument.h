/* Adds two things to a script's text. Nothing moves to another line.
 *
 * Each loop, `goto` and function gets a countdown. LuaJIT runs no debug hook inside a compiled
 * loop, so this is what lets an endless one be stopped.
 *
 * A view gives a colour or a list as a copy, and only the text can tell `view.rgba.a = 1` from a
 * change to a copy that the script has kept. So that becomes `__rw_edit(view, "view").rgba.a = 1`,
 * and `table.insert(view.list, 1)` becomes `__rw_edit(table.insert)(__rw_edit(view, "view").list,
 * 1)`. See engine/edits.lua. */
#ifndef RW_SCRIPT_LUA_INSTRUMENT_H
#define RW_SCRIPT_LUA_INSTRUMENT_H

#include "rowan/extend/buffer.h"

/* Whether any view gives a table for a property of this name. */
typedef bool rw_lua_copy_test(const void *user, const char *name);

/* `source` is valid Lua, and terminated. The result is a chunk that takes the first count, the
 * function to call when it runs out, which gives the next, and `__rw_edit`. It returns a function
 * that makes a fresh closure of the script.
 * Returns NULL, or where the source uses one of the names that these keep for themselves. */
const char *rw_lua_instrument(const char *source, size_t length, rw_lua_copy_test *is_copy,
                              const void *user, rw_buffer *out);

#endif
