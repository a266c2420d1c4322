#include "core/scene/reload.h"

#include "core/scene/draft.h"
#include "core/scene/pool.h"

/* What a prefab was before an attempt to reload. */
typedef struct previous {
    rw_prefab contents;
    bool is_replaced;
} previous;

/* Waiting for a second look passes over a file that is still being written. */
static bool has_settled_anew(rw_prefab *prefab) {
    uint64_t version = rw_library_file_version(prefab->library, prefab->path);
    bool has = version != prefab->file.read_version && version == prefab->file.seen_version;
    prefab->file.seen_version = version;
    if (has)
        prefab->file.read_version = version;
    return has;
}

/* A template borrows from those of its instances, so it cannot outlive them. */
static void mark_holders(const rw_library *library, previous *before) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < library->prefabs.count; i++) {
            const rw_prefab *prefab = library->prefabs.items[i];
            for (uint32_t j = 0; j < prefab->inner.count && !before[i].is_replaced; j++) {
                if (before[prefab->inner.items[j]].is_replaced)
                    before[i].is_replaced = has_spread = true;
            }
        }
    }
}

static rw_status rebuild(rw_prefab *prefab, const rw_prefab *old) {
    rw_status status = rw_draft_build(prefab);
    if (old->state != RW_PREFAB_BUILT)
        return status == RW_NO_MEMORY ? status : RW_OK;
    if (status == RW_OK && !(rw_prefab_index_names(prefab) && rw_pool_prepare(prefab)))
        return RW_NO_MEMORY;
    return status;
}

/* Whatever was first read during the attempt may hold what that has made. */
static void put_back(rw_library *library, const previous *before, uint32_t count) {
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        rw_prefab *prefab = library->prefabs.items[i];
        if (i >= count || before[i].is_replaced || before[i].contents.state == RW_PREFAB_UNREAD)
            rw_prefab_forget(prefab);
        if (i < count && before[i].is_replaced)
            *prefab = before[i].contents;
    }
}

static void reload(rw_library *library, uint32_t changed) {
    const rw_allocator *allocator = library->texts.allocator;
    uint32_t count = library->prefabs.count;
    previous *before = rw_alloc(allocator, count * sizeof *before);
    if (!before)
        return;
    for (uint32_t i = 0; i < count; i++) {
        if (library->prefabs.items[i]->state == RW_PREFAB_READ)
            rw_prefab_forget(library->prefabs.items[i]);
        before[i] = (previous){*library->prefabs.items[i], i == changed};
    }
    mark_holders(library, before);
    for (uint32_t i = 0; i < count; i++) {
        if (before[i].is_replaced)
            rw_prefab_disown(library->prefabs.items[i]);
    }
    rw_status status = RW_OK;
    for (uint32_t i = 0; i < count && status == RW_OK; i++) {
        if (before[i].is_replaced)
            status = rebuild(library->prefabs.items[i], &before[i].contents);
    }
    if (status != RW_OK)
        put_back(library, before, count);
    for (uint32_t i = 0; i < count && status == RW_OK; i++) {
        if (!before[i].is_replaced)
            continue;
        rw_pool_take_over(library->prefabs.items[i], &before[i].contents);
        rw_prefab_forget(&before[i].contents);
    }
    rw_free(allocator, before);
}

/* One that could not be reloaded is tried again at each later change, which may be its cure. */
bool rw_library_reload(rw_library *library) {
    bool has_changes = false;
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        rw_prefab *prefab = library->prefabs.items[i];
        if (prefab->state != RW_PREFAB_UNREAD && has_settled_anew(prefab))
            prefab->file.is_outdated = has_changes = true;
    }
    if (!has_changes)
        return false;
    rw_library_forget_names(library);
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        const rw_prefab *prefab = library->prefabs.items[i];
        if (prefab->file.is_outdated && prefab->file.read_version != 0)
            reload(library, i);
    }
    return true;
}
