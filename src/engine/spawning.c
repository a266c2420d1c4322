#include "engine/spawning.h"

#include "core/base/maths.h"
#include "core/scene/pool.h"
#include "core/scene/spawn.h"
#include "core/tree/transforms.h"
#include "engine/state.h"

rw_status rw_engine_open_prefab(rw_engine *engine, const char *name, rw_prefab **prefab) {
    rw_library *library = engine->library;
    rw_status status = rw_library_prefab(library, name, prefab);
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status;
    char hint[RW_PATH_SIZE] = "";
    if (status == RW_NOT_FOUND && rw_library_resolve(library, "prefabs", name, hint) != status)
        hint[0] = '\0';
    bool has_faults = status == RW_INVALID || status == RW_CYCLE || status == RW_LIMIT;
    return rw_engine_fail(engine, status, "cannot open the prefab '%.200s': %s%.200s", name,
                          has_faults ? "its file has faults" : rw_library_failure_text(status),
                          hint);
}

rw_status rw_engine_explain_spawning(rw_engine *engine, rw_status status) {
    return status == RW_LIMIT
               ? rw_engine_fail(engine, status, "a world holds at most 16 million nodes")
               : status;
}

static rw_status spawn(rw_engine *engine, rw_prefab *prefab, const rw_spawn_options *options,
                       rw_node *root) {
    rw_author author;
    rw_author_init(&author, engine->library, &engine->call_arena, NULL);
    author.reader.scratch = &engine->call_arena;
    rw_status status = rw_spawn_changed(&author, prefab, options, root);
    return author.failed ? rw_engine_fail(engine, RW_INVALID, "%s", author.first_fault)
                         : rw_engine_explain_spawning(engine, status);
}

rw_status rw_engine_spawn(rw_engine *engine, const rw_spawn_def *def, rw_node *root) {
    rw_transform transform = def->transform ? *def->transform : rw_identity_transform();
    rw_spawn_options options = {rw_node_is_null(def->parent) ? rw_world_root(engine->world)
                                                             : def->parent,
                                def->transform ? &transform : NULL,
                                def->position,
                                def->params,
                                def->overrides,
                                def->as_scene};
    if (!rw_world_has(engine->world, options.parent))
        return rw_engine_fail_dead(engine);
    if (!def->prefab || (def->params && !rw_value_has_members(def->params)))
        return rw_engine_fail(engine, RW_INVALID, "it needs a prefab, and a table for any params");
    if (rw_engine_check_value(engine, def->params) != RW_OK ||
        rw_engine_check_value(engine, def->overrides) != RW_OK)
        return RW_INVALID;
    if ((def->transform && !rw_transform_make_valid(&transform)) ||
        (def->position && !rw_vec3_is_finite(*def->position)))
        return rw_engine_fail(engine, RW_INVALID, "its place must be finite, with a rotation");
    char path[RW_PATH_SIZE];
    bool is_scene =
        def->as_scene && rw_library_resolve(engine->library, "scenes", def->prefab, path) == RW_OK;
    rw_prefab *prefab;
    rw_status status = rw_engine_open_prefab(engine, is_scene ? path : def->prefab, &prefab);
    return status == RW_OK ? spawn(engine, prefab, &options, root ? root : &(rw_node){0}) : status;
}

rw_status rw_engine_prewarm(rw_engine *engine, const char *prefab, uint32_t count) {
    if (count > RW_MAX_NODES)
        return rw_engine_fail(engine, RW_LIMIT, "the count is from 0 to 16 million");
    rw_prefab *opened;
    rw_status status = rw_engine_open_prefab(engine, prefab, &opened);
    return status == RW_OK ? rw_engine_explain_spawning(engine, rw_pool_warm(opened, count))
                           : status;
}

const char *rw_prefab_path(const rw_prefab *prefab) {
    return prefab->path;
}
