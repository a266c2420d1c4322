#include "core/scene/library.h"

#include "core/base/columns.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/scene/draft.h"
#include "core/scene/pool.h"
#include "core/scene/scripts.h"
#include "core/scene/spawn.h"

static const char *keep_text(rw_library *library, const char *text) {
    return rw_arena_string(&library->texts, text);
}

static rw_status set_up(rw_library *library, const char *root) {
    rw_world *world = library->world;
    char real_root[RW_PATH_SIZE];
    rw_status status = world->files.resolve(world->files.user, root, real_root);
    if (status != RW_OK)
        return status;
    library->root = keep_text(library, root);
    library->real_root = keep_text(library, real_root);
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

bool rw_prefab_index_names(rw_prefab *prefab) {
    for (uint32_t i = 1; !prefab->has_names && i < prefab->own_count; i++) {
        const char *name = prefab->compiled.nodes[i].name;
        uint32_t *earlier = name ? rw_map_get(&prefab->names, name, strlen(name)) : NULL;
        if (earlier && *earlier != i)
            *earlier |= RW_REPEATED;
        else if (name &&
                 !rw_map_put(prefab->arena.allocator, &prefab->names, name, strlen(name), i))
            return false;
    }
    prefab->has_names = true;
    return true;
}

uint32_t rw_prefab_look_up(const rw_prefab *prefab, const char *text, size_t length) {
    const uint32_t *known = rw_map_get(&prefab->ids, text, length);
    if (!known)
        known = rw_map_get(&prefab->names, text, length);
    return known ? *known : 0;
}

void rw_prefab_forget(rw_prefab *prefab) {
    rw_ecs *ecs = &prefab->library->world->ecs;
    rw_draft_free(prefab);
    for (uint32_t i = 0; i < prefab->compiled.count; i++)
        rw_template_release_node(ecs, &prefab->compiled.nodes[i]);
    rw_column_free(&ecs->allocator, prefab->compiled.nodes);
    rw_map_free(&ecs->allocator, &prefab->ids);
    rw_map_free(&ecs->allocator, &prefab->names);
    rw_arena_free(&prefab->arena);
    rw_array_free(&ecs->allocator, &prefab->inner);
    rw_prefab_disown(prefab);
}

void rw_prefab_disown(rw_prefab *prefab) {
    *prefab = (rw_prefab){prefab->library, prefab->index, prefab->file, .path = prefab->path,
                          .arena.allocator = prefab->arena.allocator};
}

void rw_library_forget_names(rw_library *library) {
    const rw_allocator *allocator = library->texts.allocator;
    rw_map_free(allocator, &library->prefab_names);
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        const char *path = library->prefabs.items[i]->path;
        rw_map_put(allocator, &library->prefab_names, path, strlen(path), i);
    }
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

static rw_prefab *new_prefab(rw_library *library, const char *path) {
    const rw_allocator *allocator = library->texts.allocator;
    size_t size = strlen(path) + 1;
    rw_prefab *prefab = rw_alloc(allocator, sizeof *prefab + size);
    if (prefab) {
        *prefab = (rw_prefab){.library = library, .arena.allocator = allocator};
        prefab->path = memcpy(prefab + 1, path, size);
    }
    return prefab;
}

static bool remember_name(rw_library *library, const char *name, uint32_t index) {
    const char *key = keep_text(library, name);
    return key &&
           rw_map_put(library->texts.allocator, &library->prefab_names, key, strlen(key), index);
}

rw_status rw_library_entry(rw_library *library, const char *name, rw_prefab **prefab) {
    const uint32_t *known = rw_map_get(&library->prefab_names, name, strlen(name));
    if (known) {
        *prefab = library->prefabs.items[*known];
        return RW_OK;
    }
    char path[RW_PATH_SIZE];
    rw_status status = rw_library_resolve(library, "prefabs", name, path);
    if (status != RW_OK)
        return status;
    known = rw_map_get(&library->prefab_names, path, strlen(path));
    uint32_t index = known ? *known : library->prefabs.count;
    if (!known) {
        rw_prefab *added = new_prefab(library, path);
        if (!added || !rw_array_push(library->texts.allocator, &library->prefabs, added)) {
            rw_prefab_free(added);
            return RW_NO_MEMORY;
        }
        added->index = index;
    }
    *prefab = library->prefabs.items[index];
    bool remembered = remember_name(library, path, index) && remember_name(library, name, index);
    return remembered ? RW_OK : RW_NO_MEMORY;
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
    *scene = new_prefab(library, clean);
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

bool rw_library_knows_asset(const rw_library *library, const char *path) {
    return rw_map_get(&library->asset_paths, path, strlen(path)) != NULL;
}

void rw_library_set_asset_origin(rw_library *library, const char *path, rw_location origin) {
    const rw_allocator *allocator = library->texts.allocator;
    /* Out of memory, a later message merely lacks its place. */
    origin.file = keep_text(library, origin.file);
    const char *key = keep_text(library, path);
    if (key && origin.file && rw_array_push(allocator, &library->asset_origins, origin))
        rw_map_put(allocator, &library->asset_paths, key, strlen(key),
                   library->asset_origins.count - 1);
}

void rw_library_note_asset(rw_library *library, const char *path, rw_source *source,
                           uint32_t offset) {
    if (!rw_library_knows_asset(library, path))
        rw_library_set_asset_origin(library, path, rw_source_locate(source, offset));
}

rw_location rw_library_asset_origin(const rw_library *library, const char *path) {
    const uint32_t *index = rw_map_get(&library->asset_paths, path, strlen(path));
    return index ? library->asset_origins.items[*index] : (rw_location){0};
}
