/* The params that a node gives its scripts. */
#include "core/scene/library.h"
#include "core/scene/scripts.h"
#include "script/host/host.h"

static const rw_scripts *scripts_of(const rw_script_host *host, rw_node node) {
    return rw_node_get(host->world, node, rw_engine_library(host->engine)->script);
}

rw_value *rw_instance_params(const rw_script_host *host, const rw_instance *instance,
                             rw_arena *arena) {
    const rw_scripts *scripts = scripts_of(host, instance->owner.node);
    return scripts && instance->index < scripts->sources.count
               ? rw_scripts_params(arena, scripts, instance->index)
               : rw_value_new(arena, RW_VALUE_TABLE);
}

/* The file that gave the parameter is asked first, and then the scene. */
rw_node rw_host_referent(const rw_script_host *host, rw_node node, const char *name) {
    const rw_scripts *scripts = scripts_of(host, node);
    rw_node found = scripts ? rw_scripts_referent(scripts, name) : (rw_node){0};
    return rw_node_is_null(found) && *name ? rw_world_find(host->world, name) : found;
}
