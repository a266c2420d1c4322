#include "script/lua/host.h"

#include "core/base/embedded.h"
#include "rowan/extend/engine.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

extern const rw_embedded_file rw_lua_modules[];

/* Between two looks a script may overshoot its limit, mostly with garbage, and LuaJIT cannot
 * collect from within an allocation. So only what goes well past the limit is refused. */
static const double overshoot = 1.5;

/* After a refusal, the engine's own Lua needs room to report it. */
static const double room_to_recover = 32 << 20;

static void *allocate_within_limit(void *user, void *block, size_t old_size, size_t size) {
    rw_lua_host *host = user;
    rw_lua_memory *memory = &host->memory;
    if (RW_UNLIKELY(!block && old_size > 0)) {
        rw_lua_heap_note_key(&host->heap, (const void *)old_size);
        return NULL;
    }
    double wanted = memory->used + (double)((ptrdiff_t)size - (ptrdiff_t)old_size);
    if (RW_UNLIKELY(wanted > memory->limit * overshoot) && size > old_size &&
        (!memory->refused || wanted > memory->limit * overshoot + room_to_recover)) {
        memory->refused = true;
        return NULL;
    }
    void *resized = rw_lua_heap_resize(&host->heap, block, old_size, size);
    if (resized || size == 0)
        memory->used = wanted;
    return resized;
}

static int load_module(lua_State *state) {
    const rw_embedded_file *file = lua_touserdata(state, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(state, "=rowan/%s", file->name);
    if (luaL_loadbuffer(state, file->text, file->size, chunk_name) != 0)
        return lua_error(state);
    lua_call(state, 0, 1);
    return 1;
}

static int boot(lua_State *state) {
    rw_lua_host *host = lua_touserdata(state, 1);
    luaL_openlibs(state);
    lua_getglobal(state, "package");
    lua_getfield(state, -1, "preload");
    for (const rw_embedded_file *file = rw_lua_modules; file->name; file++) {
        lua_pushlstring(state, file->name, strlen(file->name) - strlen(".lua"));
        lua_pushlightuserdata(state, (void *)file);
        lua_pushcclosure(state, load_module, 1);
        lua_settable(state, -3);
    }
    lua_getfield(state, -2, "loaded");
    rw_lua_push_bridge(state, host);
    lua_setfield(state, -2, "bridge");
    lua_getglobal(state, "require");
    lua_pushliteral(state, "main");
    lua_call(state, 1, 1);
    host->entries = luaL_ref(state, LUA_REGISTRYINDEX);
    return 0;
}

static void report_own_fault(rw_lua_host *host, const char *message) {
    rw_report(rw_engine_diagnostics(host->engine), RW_ERROR, (rw_location){0}, "Lua has failed: %s",
              message ? message : "out of memory");
}

bool rw_lua_open(void *user) {
    rw_lua_host *host = user;
    if (host->state || host->is_broken)
        return !host->is_broken;
    host->memory = (rw_lua_memory){.limit = (double)rw_engine_settings(host->engine)->script_bytes};
    lua_State *state = lua_newstate(allocate_within_limit, host);
    host->is_broken = true;
    if (!state) {
        report_own_fault(host, NULL);
        return false;
    }
    host->state = state;
    if (lua_cpcall(state, boot, host) != 0) {
        report_own_fault(host, lua_tostring(state, -1));
        rw_lua_close(host);
        return false;
    }
    host->is_broken = false;
    return true;
}

void rw_lua_close(rw_lua_host *host) {
    if (!host->state)
        return;
    lua_close(host->state);
    rw_lua_heap_free(&host->heap);
    host->state = NULL;
}

bool rw_lua_enter(rw_lua_host *host, const char *entry, int count, const double *numbers) {
    lua_State *state = host->caller ? host->caller : host->state;
    int top = lua_gettop(state);
    if (!host->caller)
        host->stack_start = __builtin_frame_address(0);
    lua_rawgeti(state, LUA_REGISTRYINDEX, host->entries);
    lua_getfield(state, -1, entry);
    for (int i = 0; i < count; i++)
        lua_pushnumber(state, numbers[i]);
    host->shared.language.depth++;
    bool has_run = lua_pcall(state, count, 1, 0) == 0;
    host->shared.language.depth--;
    if (!has_run) {
        /* Scripts' errors never come this far, so the plugin's own state cannot be trusted. */
        report_own_fault(host, lua_tostring(state, -1));
        rw_engine_quit(host->engine, 1);
    }
    bool result = has_run && lua_toboolean(state, -1);
    lua_settop(state, top);
    return result;
}
