/* Lua scripts, on LuaJIT. Most of the plugin is itself Lua: see engine/main.lua. */
#ifndef RW_SCRIPT_LUA_PLUGIN_H
#define RW_SCRIPT_LUA_PLUGIN_H

#include "rowan/engine.h"
#include "rowan/extend/buffer.h"

extern const rw_plugin rw_lua_plugin;

/* The API table as definitions for the Lua language server. */
void rw_lua_write_stubs(const rw_engine *engine, rw_buffer *out);

#endif
