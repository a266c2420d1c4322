/* The shared host and its tasks. An instance crosses as its id, and 0 is none. */
#include "core/tree/world.h"
#include "engine/operations/table.h"
#include "script/lua/bridge.h"

static uint32_t id_of(const rw_instance *instance) {
    return instance ? instance->id : 0;
}

static rw_node node_at(const rw_script_host *host, int slot) {
    return rw_world_node_at(host->world, (uint32_t)slot);
}

static rw_instance *instance_state(const rw_script_host *host, int id) {
    return host->instances.items[id - 1];
}

static uint32_t take_changed(rw_script_host *host) {
    return id_of(rw_host_take_changed(host));
}

static uint32_t next_chore(rw_script_host *host, int floor, bool readies) {
    return id_of(rw_host_next_chore(host, (uint32_t)floor, readies));
}

static int next_script(const rw_script_host *host, int slot, int index) {
    return rw_script_next_enabled(host->engine, node_at(host, slot), index);
}

static uint32_t instance_at(const rw_script_host *host, int slot, int index) {
    return id_of(rw_host_instance_at(host, node_at(host, slot), (uint32_t)index));
}

/* Twice its file's id, and one more on the root; -1 past the last. */
static int group_at(const rw_script_host *host, int index) {
    const rw_script_group *group = (uint32_t)index < host->listed ? host->order.items[index] : NULL;
    return group ? (int)group->file->id * 2 + group->is_on_root : -1;
}

static uint32_t next_touch(rw_script_host *host, const rw_touch **touch, rw_hook *hook) {
    return id_of(rw_host_next_touch(host, touch, hook));
}

static rw_script_file *file_state(const rw_script_host *host, int id) {
    return host->files.items[id];
}

static const rw_value *given_params(const rw_script_host *host, const rw_instance *instance) {
    return rw_instance_params(host, instance, rw_engine_results(host->engine));
}

static const rw_value *adapt_param(const rw_script_host *host, int type, rw_value *given) {
    rw_param_adapt(host, (rw_node){0}, (rw_type)type, rw_api_call(host->engine)->arena, given);
    return given;
}

const rw_lua_function rw_lua_host_functions[] = {
    RW_LUA_FUNCTION(instance_state, "const rw_instance *(*)(void *, int)"),
    RW_LUA_FUNCTION(take_changed, "int (*)(void *)"),
    RW_LUA_FUNCTION(next_chore, "int (*)(void *, int, bool)"),
    RW_LUA_FUNCTION(next_script, "int (*)(void *, int, int)"),
    RW_LUA_FUNCTION(instance_at, "int (*)(void *, int, int)"),
    RW_LUA_FUNCTION(adapt_param, "const rw_value *(*)(void *, int, rw_value *)"),
    RW_LUA_FUNCTION(rw_host_begin_destroying, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_host_next_delivery, "bool (*)(void *, rw_delivery *)"),
    RW_LUA_FUNCTION(group_at, "int (*)(void *, int)"),
    RW_LUA_FUNCTION(next_touch, "int (*)(void *, const rw_touch **, int *)"),
    RW_LUA_FUNCTION(file_state, "rw_script_file *(*)(void *, int)"),
    RW_LUA_FUNCTION(given_params, "const rw_value *(*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_host_begin_chores, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_host_begin_frame, "void (*)(void *)"),
    RW_LUA_FUNCTION(rw_host_tidy, "void (*)(void *, bool)"),
    RW_LUA_FUNCTION(rw_host_file, "const rw_script_file *(*)(void *, const char *)"),
    RW_LUA_FUNCTION(rw_host_add_user, "void (*)(void *, void *, void *)"),
    RW_LUA_FUNCTION(rw_host_charge, "void (*)(void *, void *)"),
    RW_LUA_FUNCTION(rw_instance_begin_load, "bool (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_instance_end_load, "void (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_instance_stop, "void (*)(void *, const void *, bool)"),
    RW_LUA_FUNCTION(rw_instance_has_turn, "bool (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_tasks_add_timer, "double (*)(void *, const void *, double, bool, bool)"),
    RW_LUA_FUNCTION(rw_tasks_subscribe, "double (*)(void *, const void *, const char *, bool)"),
    RW_LUA_FUNCTION(rw_tasks_cancel, "void (*)(void *, double)"),
    RW_LUA_FUNCTION(rw_tasks_take_ended, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_tasks_next_timer, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_tasks_conclude_timer, "bool (*)(void *, double)"),
    RW_LUA_FUNCTION(rw_owner_release, "void (*)(void *, const void *)"),
    {0},
};
