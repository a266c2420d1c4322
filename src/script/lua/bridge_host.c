/* The shared host and its tasks. An instance crosses as its id, and 0 is none. */
#include "core/scene/library.h"
#include "core/scene/scripts.h"
#include "rowan/scripts.h"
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

/* -1 if it has no instances. */
static int begin_destroying(rw_script_host *host, int slot) {
    rw_node node = node_at(host, slot);
    return rw_host_instance_from(host, node, 0) ? (int)rw_host_begin_destroying(host, node) : -1;
}

/* One of a node's scripts: -1 past the last, and 0 if it is in another language. */
static int script_at(const rw_script_host *host, int slot, int index) {
    rw_node node = node_at(host, slot);
    const rw_instance *instance = rw_host_instance_at(host, node, (uint32_t)index);
    return instance                                            ? (int)instance->id
           : rw_script_path(host->engine, node, (size_t)index) ? 0
                                                               : -1;
}

static bool script_is_enabled(const rw_script_host *host, int slot, int index) {
    rw_component script = rw_engine_library(host->engine)->script;
    const rw_scripts *scripts = rw_node_get(host->world, node_at(host, slot), script);
    return scripts && (size_t)index < scripts->sources.count &&
           rw_scripts_enabled(scripts, (size_t)index) &&
           rw_node_enabled(host->world, node_at(host, slot), script);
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

const rw_lua_function rw_lua_host_functions[] = {
    RW_LUA_FUNCTION(instance_state, "const rw_instance *(*)(void *, int)"),
    RW_LUA_FUNCTION(take_changed, "int (*)(void *)"),
    RW_LUA_FUNCTION(next_chore, "int (*)(void *, int, bool)"),
    RW_LUA_FUNCTION(begin_destroying, "int (*)(void *, int)"),
    RW_LUA_FUNCTION(script_at, "int (*)(void *, int, int)"),
    RW_LUA_FUNCTION(script_is_enabled, "bool (*)(void *, int, int)"),
    RW_LUA_FUNCTION(group_at, "int (*)(void *, int)"),
    RW_LUA_FUNCTION(next_touch, "int (*)(void *, const rw_touch **, int *)"),
    RW_LUA_FUNCTION(file_state, "rw_script_file *(*)(void *, int)"),
    RW_LUA_FUNCTION(given_params, "const rw_value *(*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_host_begin_chores, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_host_begin_frame, "void (*)(void *)"),
    RW_LUA_FUNCTION(rw_host_tidy, "bool (*)(void *, bool)"),
    RW_LUA_FUNCTION(rw_host_file, "const rw_script_file *(*)(void *, const char *)"),
    RW_LUA_FUNCTION(rw_host_test_file, "const rw_script_file *(*)(void *, const char *)"),
    RW_LUA_FUNCTION(rw_host_add_user, "void (*)(void *, void *, void *)"),
    RW_LUA_FUNCTION(rw_host_charge, "void (*)(void *, void *)"),
    RW_LUA_FUNCTION(rw_instance_begin_load, "bool (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_instance_end_load, "void (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_instance_stop, "void (*)(void *, const void *, bool)"),
    RW_LUA_FUNCTION(rw_instance_has_turn, "bool (*)(void *, const void *)"),
    RW_LUA_FUNCTION(rw_instance_hears, "bool (*)(void *, const void *, int)"),
    RW_LUA_FUNCTION(rw_tasks_add_timer, "double (*)(void *, const void *, double, bool, bool)"),
    RW_LUA_FUNCTION(rw_tasks_subscribe, "double (*)(void *, const void *, const char *, bool)"),
    RW_LUA_FUNCTION(rw_tasks_cancel, "void (*)(void *, double)"),
    RW_LUA_FUNCTION(rw_tasks_take_ended, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_tasks_next_timer, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_tasks_conclude_timer, "bool (*)(void *, double)"),
    RW_LUA_FUNCTION(rw_tasks_begin_event, "bool (*)(void *, int)"),
    RW_LUA_FUNCTION(rw_tasks_next_subscriber, "int (*)(void *)"),
    RW_LUA_FUNCTION(rw_owner_release, "void (*)(void *, const void *)"),
    {0},
};
