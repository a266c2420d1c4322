#include "core/scene/loading.h"

#include "core/base/path.h"
#include "core/scene/draft.h"
#include "core/scene/pool.h"
#include "core/scene/scripts.h"
#include "core/scene/spawn.h"

static rw_status set_up(rw_library *library, const char *root) {
    rw_world *world = library->world;
    char real_root[RW_PATH_SIZE];
    rw_status status = world->files.resolve(world->files.user, root, real_root);
    if (status != RW_OK)
        return status;
    library->root = rw_arena_string(&library->texts, root);
    library->real_root = rw_arena_string(&library->texts, real_root);
    if (!library->root || !library->real_root)
        return RW_NO_MEMORY;
    library->script = rw_component_find(world, "script");
    if (!library->script)
        status = rw_scripts_register(world, &(rw_component_def){0}, &library->script);
    return status == RW_OK ? rw_pools_register(library) : status;
}

rw_status rw_library_create(rw_world *world, const char *root, rw_library **library) {
    if (!world || !root || !library)
        return RW_INVALID;
    const rw_allocator *allocator = &world->ecs.allocator;
    rw_library *made = rw_alloc(allocator, sizeof *made);
    if (!made)
        return RW_NO_MEMORY;
    *made = (rw_library){.world = world,
                         .texts.allocator = allocator,
                         .scratch.allocator = allocator,
                         .text.allocator = allocator};
    rw_status status = set_up(made, root);
    if (status != RW_OK) {
        rw_library_destroy(made);
        return status;
    }
    *library = made;
    return RW_OK;
}

void rw_prefab_free(rw_prefab *prefab) {
    if (!prefab)
        return;
    rw_prefab_forget(prefab);
    rw_free(prefab->arena.allocator, prefab);
}

void rw_library_destroy(rw_library *library) {
    if (!library)
        return;
    const rw_allocator *allocator = &library->world->ecs.allocator;
    rw_pools_close(library);
    for (uint32_t i = 0; i < library->prefabs.count; i++)
        rw_prefab_free(library->prefabs.items[i]);
    rw_array_free(allocator, &library->prefabs);
    rw_array_free(allocator, &library->asset_origins);
    rw_array_free(allocator, &library->handles);
    rw_map_free(allocator, &library->prefab_names);
    rw_map_free(allocator, &library->asset_paths);
    rw_arena_free(&library->texts);
    rw_arena_free(&library->scratch);
    rw_buffer_free(&library->text);
    rw_free(allocator, library);
}

static rw_status compile(rw_prefab *prefab) {
    rw_status status = rw_draft_read(prefab, NULL);
    return status == RW_OK ? rw_draft_build(prefab) : status;
}

rw_status rw_library_prefab(rw_library *library, const char *name, rw_prefab **prefab) {
    if (!library || !name || !prefab)
        return RW_INVALID;
    rw_prefab *entry;
    rw_status status = rw_library_entry(library, name, &entry);
    if (status == RW_OK && entry->state != RW_PREFAB_BUILT)
        status = compile(entry);
    if (status == RW_OK)
        status = rw_prefab_index_names(entry) ? rw_pool_fill(entry) : RW_NO_MEMORY;
    if (status == RW_OK)
        *prefab = entry;
    return status;
}

rw_status rw_library_compile(rw_library *library, const char *path, rw_prefab **scene) {
    rw_diagnostics *diagnostics = &library->world->ecs.diagnostics;
    char clean[RW_PATH_SIZE];
    rw_status status = rw_path_clean(path, clean);
    if (status != RW_OK) {
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = path}, "cannot read the scene: %s",
                  rw_library_failure_text(status));
        return status;
    }
    *scene = rw_prefab_create(library, clean);
    status = *scene ? compile(*scene) : RW_NO_MEMORY;
    if (status == RW_NO_MEMORY)
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = path}, "out of memory");
    if (status != RW_OK) {
        rw_prefab_free(*scene);
        *scene = NULL;
    }
    return status;
}

rw_status rw_library_load(rw_library *library, const char *path, rw_node parent) {
    if (!library || !path)
        return RW_INVALID;
    if (!rw_world_has(library->world, parent))
        return RW_DEAD_NODE;
    rw_prefab *scene = NULL;
    rw_status status = rw_library_compile(library, path, &scene);
    if (status != RW_OK)
        return status;
    status = rw_spawn_scene(scene, parent);
    rw_prefab_free(scene);
    if (status != RW_OK)
        rw_report(&library->world->ecs.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot make the scene's nodes: %s", rw_status_text(status));
    return status;
}
