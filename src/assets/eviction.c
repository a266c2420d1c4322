/* Finds the assets that are in use, and frees the rest as far as the budget asks. */
#include "assets/cache.h"
#include "core/base/path.h"
#include "rowan/extend/geometry.h"

enum {
    /* A collection looks at every node that could name an asset. So it follows a load or a reload,
     * and otherwise waits for so many frames. */
    COLLECTION_INTERVAL = 120,
};

rw_status rw_assets_add_user(rw_assets *assets, const rw_asset_user *user) {
    bool is_kept = rw_array_push(assets->allocator, &assets->users, *user);
    return is_kept ? RW_OK : RW_NO_MEMORY;
}

void rw_asset_hold(rw_assets *assets, const void *address) {
    if (address &&
        (assets->held.count == 0 || assets->held.items[assets->held.count - 1] != address))
        assets->has_lost_held |= !rw_array_push(assets->allocator, &assets->held, address);
}

/* The paths that components have, as they are written and tidied. */
typedef struct name_set {
    rw_map names;
    rw_arena texts;
} name_set;

static void add_text(name_set *set, const char *text, size_t length) {
    const char *kept = rw_arena_text(&set->texts, text, length);
    set->texts.failed |= !kept || !rw_map_put(set->texts.allocator, &set->names, kept, length, 0);
}

static bool has_name(const name_set *set, const char *name) {
    return rw_map_find(&set->names, name) != NULL;
}

/* `file.glb#Part` names the whole file too. */
static void add_name(name_set *set, const char *name) {
    char clean[RW_PATH_SIZE];
    if (!name || !*name || has_name(set, name))
        return;
    add_text(set, name, strlen(name));
    if (rw_path_clean(name, clean) != RW_OK)
        return;
    add_text(set, clean, strlen(clean));
    if (strchr(clean, '#'))
        add_text(set, clean, (size_t)(strrchr(clean, '#') - clean));
}

/* Equal strings of components are one string, and neighbours often share one. */
static void add_names_of(name_set *set, const rw_property *property, const rw_column *column,
                         uint32_t rows) {
    const char *last = NULL;
    for (uint32_t row = 0; row < rows; row++) {
        rw_list paths = rw_property_items(property, rw_column_cell(column, row));
        for (size_t i = 0; i < paths.count; i++) {
            const char *path = ((const char *const *)paths.items)[i];
            if (path != last)
                add_name(set, path);
            last = path;
        }
    }
}

static void visit_column(rw_assets *assets, name_set *set, const rw_column *column, uint32_t rows) {
    const rw_component_def *def =
        &rw_ecs_schema(&assets->library->world->ecs, column->component)->def;
    for (size_t i = 0; i < def->property_count; i++) {
        if (def->properties[i].type == RW_TYPE_ASSET)
            add_names_of(set, &def->properties[i], column, rows);
    }
    for (uint32_t row = 0; column->component == assets->height_field && row < rows; row++) {
        const rw_height_field *field = rw_column_cell(column, row);
        rw_asset_hold(assets, field->heights);
        rw_asset_hold(assets, field->paint);
    }
}

/* Inactive and detached nodes count too. False when memory runs out. */
static bool mark_named(rw_assets *assets) {
    const rw_ecs *ecs = &assets->library->world->ecs;
    name_set set = {.texts.allocator = assets->allocator};
    for (uint32_t i = 0; i < ecs->archetypes.count; i++) {
        const rw_archetype *archetype = ecs->archetypes.items[i];
        for (uint32_t j = 0; j < archetype->column_count; j++)
            visit_column(assets, &set, &archetype->columns[j], archetype->count);
    }
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        rw_asset *asset = &assets->loaded.items[i];
        if (asset->current.data && (asset->has_faults || asset->current.kind->is_never_evicted ||
                                    has_name(&set, asset->path) || has_name(&set, asset->named_as)))
            asset->current.last_use = assets->clock;
    }
    bool is_whole = !set.texts.failed;
    rw_map_free(set.texts.allocator, &set.names);
    rw_arena_free(&set.texts);
    return is_whole;
}

/* The assets' current versions, and then those that have been replaced. NULL past the last. */
static rw_asset_version *version_at(const rw_assets *assets, uint32_t index) {
    if (index < assets->loaded.count)
        return &assets->loaded.items[index].current;
    index -= assets->loaded.count;
    return index < assets->replaced.count ? &assets->replaced.items[index] : NULL;
}

static bool mark_held(rw_assets *assets) {
    for (uint32_t i = 0; i < assets->users.count; i++) {
        if (assets->users.items[i].list_held)
            assets->users.items[i].list_held(assets, assets->users.items[i].user);
    }
    rw_asset_version *version;
    for (uint32_t i = 0; (version = version_at(assets, i)); i++) {
        for (uint32_t j = 0;
             version->data && version->last_use != assets->clock && j < assets->held.count; j++) {
            if (rw_arena_holds(&version->arena, assets->held.items[j]))
                version->last_use = assets->clock;
        }
    }
    return !assets->has_lost_held;
}

static bool raise_use(rw_asset_version *version, uint64_t use) {
    bool is_raised = version->last_use < use;
    version->last_use = is_raised ? use : version->last_use;
    return is_raised;
}

/* A version that has been replaced may point into any version of what it asked for. */
static bool pass_use_on(rw_assets *assets, const rw_asset_version *asker, bool is_replaced) {
    bool has_spread = false;
    for (uint32_t i = 0; asker->data && i < asker->needs.count; i++) {
        uint32_t need = asker->needs.items[i];
        has_spread |= raise_use(&assets->loaded.items[need].current, asker->last_use);
        for (uint32_t j = 0; is_replaced && j < assets->replaced.count; j++) {
            if (assets->replaced.items[j].asset == need)
                has_spread |= raise_use(&assets->replaced.items[j], asker->last_use);
        }
    }
    return has_spread;
}

/* After this, nothing has been used later than what it points into. */
static void spread_use(rw_assets *assets) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        rw_asset_version *version;
        for (uint32_t i = 0; (version = version_at(assets, i)); i++)
            has_spread |= pass_use_on(assets, version, i >= assets->loaded.count);
    }
}

static void discard(rw_assets *assets, rw_asset_version *version) {
    for (uint32_t i = 0; i < assets->users.count; i++) {
        if (assets->users.items[i].forget)
            assets->users.items[i].forget(&version->arena, assets->users.items[i].user);
    }
    rw_asset_version_free(assets, version);
}

static void free_replaced(rw_assets *assets) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < assets->replaced.count; i++) {
        rw_asset_version *version = &assets->replaced.items[i];
        if (version->last_use == assets->clock)
            assets->replaced.items[kept++] = *version;
        else
            discard(assets, version);
    }
    assets->replaced.count = kept;
}

/* The size of the assets that are out of use, and were last used at `since` or later. */
static size_t idle_size(const rw_assets *assets, uint64_t since) {
    size_t size = 0;
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        const rw_asset_version *version = &assets->loaded.items[i].current;
        if (version->last_use >= since && version->last_use + 1 < assets->clock)
            size += version->size;
    }
    return size;
}

/* All that were last used before some time go together, so none outlasts what it points into. */
static void evict(rw_assets *assets) {
    uint64_t oldest_kept = 0;
    for (uint64_t high = assets->clock - 1; oldest_kept < high;) {
        uint64_t middle = oldest_kept + (high - oldest_kept) / 2;
        if (idle_size(assets, middle) > assets->budget)
            oldest_kept = middle + 1;
        else
            high = middle;
    }
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        rw_asset *asset = &assets->loaded.items[i];
        if (asset->current.data && asset->current.last_use < oldest_kept) {
            discard(assets, &asset->current);
            asset->is_evicted = true;
        }
    }
}

void rw_assets_collect(rw_assets *assets) {
    if (++assets->clock < assets->next_collection ||
        (assets->replaced.count == 0 && assets->size <= assets->budget))
        return;
    assets->next_collection = assets->clock + COLLECTION_INTERVAL;
    assets->held.count = 0;
    assets->has_lost_held = false;
    if (!mark_named(assets) || !mark_held(assets))
        return;
    spread_use(assets);
    free_replaced(assets);
    evict(assets);
}
