#include "core/scene/library.h"

bool rw_prefab_index_names(rw_prefab *prefab) {
    for (uint32_t i = 1; !prefab->has_names && i < prefab->own_count; i++) {
        const char *name = prefab->compiled.nodes[i].name;
        uint32_t *earlier = name ? rw_map_find(&prefab->names, name) : NULL;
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

rw_prefab *rw_prefab_create(rw_library *library, const char *path) {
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
    return rw_map_keep(&library->texts, &library->prefab_names, name, index);
}

rw_status rw_library_entry(rw_library *library, const char *name, rw_prefab **prefab) {
    const uint32_t *known = rw_map_find(&library->prefab_names, name);
    if (known) {
        *prefab = library->prefabs.items[*known];
        return RW_OK;
    }
    char path[RW_PATH_SIZE];
    rw_status status = rw_library_resolve(library, "prefabs", name, path);
    if (status != RW_OK)
        return status;
    known = rw_map_find(&library->prefab_names, path);
    uint32_t index = known ? *known : library->prefabs.count;
    if (!known) {
        rw_prefab *added = rw_prefab_create(library, path);
        if (!added || !rw_array_push(library->texts.allocator, &library->prefabs, added)) {
            rw_free(library->texts.allocator, added);
            return RW_NO_MEMORY;
        }
        added->index = index;
    }
    *prefab = library->prefabs.items[index];
    bool remembered = remember_name(library, path, index) && remember_name(library, name, index);
    return remembered ? RW_OK : RW_NO_MEMORY;
}

bool rw_library_knows_asset(const rw_library *library, const char *path) {
    return rw_map_find(&library->asset_paths, path) != NULL;
}

void rw_library_set_asset_origin(rw_library *library, const char *path, rw_location origin) {
    const rw_allocator *allocator = library->texts.allocator;
    /* Out of memory, a later message merely lacks its place. */
    origin.file = rw_arena_string(&library->texts, origin.file);
    if (origin.file && rw_array_push(allocator, &library->asset_origins, origin))
        rw_map_keep(&library->texts, &library->asset_paths, path, library->asset_origins.count - 1);
}

void rw_library_note_asset(rw_library *library, const char *path, rw_source *source,
                           uint32_t offset) {
    if (!rw_library_knows_asset(library, path))
        rw_library_set_asset_origin(library, path, rw_source_locate(source, offset));
}

rw_location rw_library_asset_origin(const rw_library *library, const char *path) {
    const uint32_t *index = rw_map_find(&library->asset_paths, path);
    return index ? library->asset_origins.items[*index] : (rw_location){0};
}
