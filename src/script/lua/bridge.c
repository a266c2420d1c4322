#include "script/lua/bridge.h"

#include "core/base/spelling.h"
#include "core/tree/world.h"
#include "engine/events.h"
#include "engine/operations/table.h"
#include "engine/pause.h"
#include "engine/profile/profile.h"
#include "engine/touches.h"
#include "rowan/extend/engine.h"
#include "script/lua/patterns.h"

#include <string.h>

/* Takes an object, and gives its place in the order of creation. An empty userdata's address is the
 * end of its block. */
static int serial_of(lua_State *state) {
    const char *address = lua_topointer(state, 1);
    lua_pushnumber(state,
                   (double)rw_lua_heap_serial(address - (lua_type(state, 1) == LUA_TUSERDATA)));
    return 1;
}

static void note_slow_hook(const rw_lua_host *host, const char *script, const char *hook,
                           const char *file, int line, const char *reason) {
    rw_profile_note_slow_hook(host->engine,
                              (rw_slow_hook){script, hook, file, (uint32_t)line, reason});
}

static double stack_depth(const rw_lua_host *host) {
    return (double)((intptr_t)host->stack_start - (intptr_t)__builtin_frame_address(0));
}

static void print_line(const rw_lua_host *host, const char *line, size_t length) {
    const rw_engine_options *options = rw_engine_settings(host->engine);
    options->print(options->user, line, length);
}

static void report(rw_script_host *host, bool is_error, const char *file, int line, int column,
                   const char *message, bool is_distinct, bool is_counted) {
    rw_location place = {file, line > 0 ? (uint32_t)line : 0, (uint32_t)column};
    rw_host_report(host, is_error ? RW_ERROR : RW_WARNING, place, message, is_distinct, is_counted);
}

/* `names` are ended by zeros, and the last by two. */
static const char *spelling_hint(rw_lua_host *host, const char *typed, const char *names) {
    rw_speller speller = {.typed = typed};
    for (; *names; names += strlen(names) + 1)
        rw_speller_offer(&speller, names);
    rw_buffer_clear(&host->text);
    rw_buffer_add_text(&host->text, rw_speller_hint(&speller));
    return rw_buffer_text(&host->text);
}

static void seed_random(const rw_lua_host *host, double seed) {
    uint64_t bits;
    memcpy(&bits, &seed, sizeof bits);
    rw_engine_seed(host->engine, bits);
}

static int dying_count(const rw_lua_host *host) {
    return (int)rw_engine_dying(host->engine).count;
}

static int dying_slot(const rw_lua_host *host, int index) {
    return (int)rw_engine_dying(host->engine).items[index].index;
}

static rw_status emit(rw_lua_host *host, const char *name, int token, bool is_overdue) {
    rw_queued_event event = {
        .name = name, .sender = host, .token = (uint32_t)token, .precedes_pause = is_overdue};
    return rw_events_queue(host->engine, event);
}

static bool is_overdue(const rw_lua_host *host, int slot) {
    return rw_events_is_overdue(host->engine, rw_world_node_at(host->shared.world, (uint32_t)slot));
}

static void share_payload(rw_lua_host *host, int index, const rw_value *payload) {
    if (rw_events_share_payload(host->engine, (uint32_t)index, payload) != RW_OK)
        report(&host->shared, true, NULL, 0, 0, "out of memory for the payload of an event", true,
               true);
}

static const char *incoming_function(const rw_lua_host *host) {
    return host->incoming->function;
}

static const rw_value *incoming_arguments(const rw_lua_host *host) {
    return host->incoming->arguments;
}

/* Takes a slot, a script's index and a function's name; the first argument of the engine's call is
 * the list of arguments, and its result becomes the function's. Gives whether there was one.
 * The other language may run Lua in turn, which a call through the FFI must not. */
static int call_other_language(lua_State *state) {
    rw_lua_host *host = lua_touserdata(state, lua_upvalueindex(1));
    rw_call *own = rw_api_call(host->engine);
    rw_arena arena = {.allocator = rw_engine_allocator(host->engine)};
    rw_script_request call = {rw_world_node_at(own->world, (uint32_t)lua_tointeger(state, 1)),
                              lua_tostring(state, 3),
                              rw_value_copy(&arena, own->arguments[0].value), &arena, NULL};
    lua_State *outer = host->caller;
    host->caller = state;
    size_t index = (size_t)lua_tointeger(state, 2);
    bool has_run = call.arguments && rw_script_ask(host->engine, &call, index) == RW_ANSWER_GIVEN;
    host->caller = outer;
    own->result.value = call.result ? rw_value_copy(own->arena, call.result) : NULL;
    rw_arena_free(&arena);
    lua_pushboolean(state, has_run);
    return 1;
}

static const rw_lua_function engine_functions[] = {
    RW_LUA_FUNCTION(rw_engine_work_clock, "double (*)(void *)"),
    RW_LUA_FUNCTION(rw_why_no_wait, "const char *(*)(void *)"),
    RW_LUA_FUNCTION(
        note_slow_hook,
        "void (*)(void *, const char *, const char *, const char *, int, const char *)"),
    RW_LUA_FUNCTION(rw_profile_forget_slow_hooks, "void (*)(void *, const char *)"),
    RW_LUA_FUNCTION(rw_lua_try_search,
                    "bool (*)(void *, const char *, int, const char *, int, int, int)"),
    RW_LUA_FUNCTION(stack_depth, "double (*)(void *)"),
    RW_LUA_FUNCTION(print_line, "void (*)(void *, const char *, size_t)"),
    RW_LUA_FUNCTION(report,
                    "void (*)(void *, bool, const char *, int, int, const char *, bool, bool)"),
    RW_LUA_FUNCTION(spelling_hint, "const char *(*)(void *, const char *, const char *)"),
    RW_LUA_FUNCTION(rw_engine_random, "double (*)(void *)"),
    RW_LUA_FUNCTION(seed_random, "void (*)(void *, double)"),
    RW_LUA_FUNCTION(rw_pause_is_finishing, "bool (*)(void *)"),
    RW_LUA_FUNCTION(dying_count, "int (*)(void *)"),
    RW_LUA_FUNCTION(dying_slot, "int (*)(void *, int)"),
    RW_LUA_FUNCTION(emit, "int (*)(void *, const char *, int, bool)"),
    RW_LUA_FUNCTION(rw_events_are_held, "bool (*)(void *)"),
    RW_LUA_FUNCTION(is_overdue, "bool (*)(void *, int)"),
    RW_LUA_FUNCTION(rw_events_are_shared, "bool (*)(void *)"),
    RW_LUA_FUNCTION(share_payload, "void (*)(void *, int, const rw_value *)"),
    RW_LUA_FUNCTION(incoming_function, "const char *(*)(void *)"),
    RW_LUA_FUNCTION(incoming_arguments, "const rw_value *(*)(void *)"),
    RW_LUA_FUNCTION(rw_events_current, "const rw_queued_event *(*)(void *, uint32_t *)"),
    RW_LUA_FUNCTION(rw_status_text, "const char *(*)(int)"),
    {0},
};

static void set_address(lua_State *state, const char *key, const void *address) {
    lua_pushlightuserdata(state, (void *)address);
    lua_setfield(state, -2, key);
}

static void set_number(lua_State *state, const char *key, double number) {
    lua_pushnumber(state, number);
    lua_setfield(state, -2, key);
}

static void set_text(lua_State *state, const char *key, const char *text) {
    lua_pushstring(state, text);
    lua_setfield(state, -2, key);
}

static void set_flag(lua_State *state, const char *key, bool flag) {
    lua_pushboolean(state, flag);
    lua_setfield(state, -2, key);
}

static void push_functions(lua_State *state) {
    const rw_lua_function *lists[] = {engine_functions, rw_lua_data_functions,
                                      rw_lua_file_functions, rw_lua_host_functions};
    lua_newtable(state);
    for (size_t i = 0; i < RW_COUNT(lists); i++) {
        for (const rw_lua_function *function = lists[i]; function->name; function++) {
            lua_newtable(state);
            set_text(state, "type", function->type);
            set_address(state, "address", (void *)function->address);
            lua_setfield(state, -2, function->name);
        }
    }
}

static void push_parameter(lua_State *state, const rw_api_parameter *parameter) {
    static const char *const kinds[] = {"none", "boolean", "integer", "number", "string", "node",
                                        "vec2", "vec3",    "quat",    "nodes",  "value",  "handle"};
    lua_newtable(state);
    set_text(state, "name", parameter->name);
    set_text(state, "text", parameter->type_text);
    set_text(state, "kind", kinds[parameter->type]);
    set_flag(state, "optional", parameter->optional);
}

static void push_entry(lua_State *state, const rw_api_entry *entry) {
    static const char *const forms[] = {"function", "method", "property"};
    lua_newtable(state);
    set_text(state, "owner", entry->owner);
    set_text(state, "name", entry->name);
    set_text(state, "form", forms[entry->form]);
    if (entry->user)
        set_address(state, "user", entry->user);
    if (entry->row->run)
        set_address(state, "run", (void *)entry->row->run);
    if (entry->row->write)
        set_address(state, "write", (void *)entry->row->write);
    push_parameter(state, &entry->result);
    lua_pushboolean(state, entry->has_reason);
    lua_setfield(state, -2, "has_reason");
    lua_setfield(state, -2, "result");
    lua_newtable(state);
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        push_parameter(state, &entry->parameters[i]);
        lua_rawseti(state, -2, (int)i + 1);
    }
    lua_setfield(state, -2, "parameters");
}

/* The FFI declares these structs again, and checks its sizes against them. */
static void push_sizes(lua_State *state) {
    lua_newtable(state);
    set_number(state, "rw_value", sizeof(rw_value));
    set_number(state, "rw_call", sizeof(rw_call));
    set_number(state, "rw_queued_event", sizeof(rw_queued_event));
    set_number(state, "rw_owner", sizeof(rw_owner));
    size_t declared = offsetof(rw_instance, index);
    set_number(state, "rw_instance", (double)(declared + -declared % _Alignof(rw_instance)));
    set_number(state, "rw_touch", sizeof(rw_touch));
    set_number(state, "rw_time", sizeof(rw_time));
    set_number(state, "rw_lua_search", sizeof(rw_lua_search));
    set_number(state, "rw_lua_memory", sizeof(rw_lua_memory));
}

static void push_constants(lua_State *state) {
    lua_newtable(state);
    set_number(state, "ROOT_SLOT", RW_ROOT_SLOT);
    set_number(state, "MOST_TASKS", RW_MOST_TASKS);
    set_number(state, "UNLOADED", RW_INSTANCE_UNLOADED);
    set_number(state, "CHORE_END", RW_CHORE_END);
    set_number(state, "CHORE_PARAMS", RW_CHORE_PARAMS);
    set_number(state, "CHORE_LOAD", RW_CHORE_LOAD);
    set_number(state, "CHORE_READY_AGAIN", RW_CHORE_READY_AGAIN);
    set_number(state, "CHORE_RUNAWAY", RW_CHORE_RUNAWAY);
    set_text(state, "RUNAWAY_FORMAT", RW_RUNAWAY_FORMAT);
    set_number(state, "CALL_WARNS", RW_CALL_WARNS);
    set_number(state, "CALL_COMPLAINS", RW_CALL_COMPLAINS);
}

static void push_hooks(lua_State *state) {
    lua_newtable(state);
    for (int hook = 0; hook < RW_HOOK_COUNT; hook++) {
        lua_newtable(state);
        set_text(state, "name", rw_hook_names[hook][0]);
        set_text(state, "other_name", rw_hook_names[hook][1]);
        lua_rawseti(state, -2, hook);
    }
}

void rw_lua_push_bridge(lua_State *state, rw_lua_host *host) {
    rw_engine *engine = host->engine;
    lua_newtable(state);
    set_address(state, "host", host);
    set_address(state, "engine", engine);
    set_address(state, "call", rw_api_call(engine));
    set_address(state, "time", rw_engine_time(engine));
    set_address(state, "generations", &rw_engine_world(engine)->ecs.entities.generations);
    set_address(state, "notices", &host->shared.language.notices);
    set_address(state, "tasks", &host->shared.tasks);
    set_address(state, "search", &host->search);
    set_address(state, "memory", &host->memory);
    set_flag(state, "is_profiled", rw_profile_times_scripts(engine));
    set_number(state, "time_limit", rw_engine_settings(engine)->script_seconds);
    lua_pushlightuserdata(state, host);
    lua_pushcclosure(state, call_other_language, 1);
    lua_setfield(state, -2, "call_other_language");
    lua_pushlightuserdata(state, &host->search);
    lua_pushcclosure(state, rw_lua_make_patterns, 1);
    lua_setfield(state, -2, "make_patterns");
    lua_pushcfunction(state, serial_of);
    lua_setfield(state, -2, "serial_of");
    push_functions(state);
    lua_setfield(state, -2, "functions");
    push_hooks(state);
    lua_setfield(state, -2, "hooks");
    push_sizes(state);
    lua_setfield(state, -2, "sizes");
    push_constants(state);
    lua_setfield(state, -2, "constants");
    lua_newtable(state);
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
        push_entry(state, entry);
        lua_rawseti(state, -2, (int)i + 1);
    }
    lua_setfield(state, -2, "api");
}
