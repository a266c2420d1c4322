/* The C side of one engine's Lua. */
#ifndef RW_SCRIPT_LUA_HOST_H
#define RW_SCRIPT_LUA_HOST_H

#include "rowan/extend/buffer.h"
#include "script/host/host.h"
#include "script/lua/heap.h"
#include "script/lua/patterns.h"

#include <lua.h>

/* Lua reads and writes this through the FFI: see engine/native.lua. */
typedef struct rw_lua_memory {
    double used;
    double limit; /* past it, the next look collects garbage, and then stops the script */
    bool refused; /* an allocation far past the limit has failed */
} rw_lua_memory;

typedef struct rw_lua_host {
    rw_script_host shared; /* first, so that Lua passes one pointer for both */
    rw_engine *engine;
    lua_State *state;  /* made when the first script needs it */
    lua_State *caller; /* the thread that waits for another language, if one does */
    bool is_broken;    /* it could not be made */
    int entries;       /* in the registry: the table that engine/main.lua returns */

    rw_lua_memory memory;
    rw_lua_heap heap;
    const char *stack_start; /* where the C stack stood when Lua was entered */
    rw_lua_search search;

    rw_script_request *incoming; /* the innermost call that Lua is answering */

    rw_buffer text;
} rw_lua_host;

/* Makes the state and runs the engine's own Lua. False after a report. */
bool rw_lua_open(void *user);
void rw_lua_close(rw_lua_host *host);

/* Calls one of engine/main.lua's entries with up to three numbers, and gives its truth. */
bool rw_lua_enter(rw_lua_host *host, const char *entry, int count, const double *numbers);

/* Pushes the table of C functions and addresses that engine/native.lua casts for the FFI. */
void rw_lua_push_bridge(lua_State *state, rw_lua_host *host);

#endif
