/* Watches the files that assets have read, and loads afresh what they touch. */
#include "assets/cache.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/ecs/components.h"

#include <math.h>
#include <string.h>

/* Seconds between two looks at one file. */
static const double turn = 0.1;

static uint64_t version_of(const rw_assets *assets, const char *path) {
    return rw_file_version(assets->file_layer, assets->library->root, path);
}

static const uint32_t *add_file(rw_assets *assets, const char *path) {
    const rw_allocator *allocator = assets->allocator;
    size_t length = strlen(path);
    const char *kept = rw_arena_text(&assets->texts, path, length);
    if (!kept || !rw_array_reserve(allocator, &assets->files, assets->files.count + 1) ||
        !rw_map_put(allocator, &assets->file_indices, kept, length, assets->files.count))
        return NULL;
    uint64_t version = version_of(assets, path);
    assets->files.items[assets->files.count++] = (rw_asset_file){kept, version, version, false};
    return rw_map_get(&assets->file_indices, path, length);
}

bool rw_assets_note_file(rw_assets *assets, const char *path) {
    char clean[RW_PATH_SIZE];
    if (!assets->loading || rw_path_clean(path, clean) != RW_OK)
        return true;
    const uint32_t *index = rw_map_find(&assets->file_indices, clean);
    if (!index)
        index = add_file(assets, clean);
    rw_asset *reader = &assets->loaded.items[assets->loading - 1];
    return index && rw_array_push(assets->allocator, &reader->files, *index);
}

/* Waiting for a second look passes over a file that is still being written. */
static bool has_settled_anew(const rw_assets *assets, rw_asset_file *file) {
    uint64_t version = version_of(assets, file->path);
    file->has_changed = version != file->read_version && version == file->seen_version;
    file->seen_version = version;
    if (file->has_changed)
        file->read_version = version;
    return file->has_changed;
}

/* How many files are due. Spreading them over the turn spares any one frame the whole cost. */
static uint32_t take_share(rw_assets *assets) {
    double now = assets->read_clock(assets->clock_user);
    double step = turn / assets->files.count;
    double due = floor((now - assets->looked_until) / step);
    if (due < 0 || due >= assets->files.count) {
        assets->looked_until = now;
        return assets->files.count;
    }
    assets->looked_until += due * step;
    return (uint32_t)due;
}

static bool look_at_files(rw_assets *assets) {
    bool has_changes = false;
    for (uint32_t left = assets->files.count ? take_share(assets) : 0; left > 0; left--) {
        has_changes |= has_settled_anew(assets, &assets->files.items[assets->next_file]);
        assets->next_file = (assets->next_file + 1) % assets->files.count;
    }
    return has_changes;
}

static bool rests_on_a_change(const rw_assets *assets, const rw_asset *asset) {
    for (uint32_t i = 0; i < asset->files.count; i++) {
        if (assets->files.items[asset->files.items[i]].has_changed)
            return true;
    }
    for (uint32_t i = 0; i < asset->current.needs.count; i++) {
        if (assets->loaded.items[asset->current.needs.items[i]].is_stale)
            return true;
    }
    return false;
}

static void mark_stale(rw_assets *assets) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = assets->loaded.count; i-- > 0;) {
            rw_asset *asset = &assets->loaded.items[i];
            if (!asset->is_stale && rests_on_a_change(assets, asset))
                asset->is_stale = has_spread = true;
        }
    }
    for (uint32_t i = 0; i < assets->files.count; i++)
        assets->files.items[i].has_changed = false;
}

/* `replaced` has room. The version waits there until nothing holds it. */
static void retire(rw_assets *assets, rw_asset_version *version) {
    if (!version->data)
        return;
    assets->replaced.items[assets->replaced.count++] = *version;
    assets->next_collection = 0;
    *version = (rw_asset_version){version->kind, .arena.allocator = version->arena.allocator,
                                  .asset = version->asset, .last_use = version->last_use};
}

static bool is_among(const rw_map *names, const char *path) {
    char clean[RW_PATH_SIZE];
    return path && (rw_map_find(names, path) ||
                    (rw_path_clean(path, clean) == RW_OK && rw_map_find(names, clean)));
}

static bool can_name_assets(const rw_component_def *def) {
    for (size_t i = 0; i < def->property_count; i++) {
        if (def->properties[i].type == RW_TYPE_ASSET)
            return true;
    }
    return false;
}

static bool names_any(const rw_component_def *def, const void *data, const rw_map *names) {
    for (size_t i = 0; i < def->property_count; i++) {
        if (def->properties[i].type != RW_TYPE_ASSET)
            continue;
        rw_list paths = rw_property_items(&def->properties[i], data);
        for (size_t j = 0; j < paths.count; j++) {
            if (is_among(names, ((const char *const *)paths.items)[j]))
                return true;
        }
    }
    return false;
}

static void announce_column(rw_ecs *ecs, const rw_archetype *archetype, const rw_column *column,
                            const rw_map *names) {
    const rw_schema *schema = rw_ecs_schema(ecs, column->component);
    if (!can_name_assets(&schema->def))
        return;
    for (uint32_t row = 0; row < archetype->count; row++) {
        void *cell = rw_column_cell(column, row);
        if (!names || names_any(&schema->def, cell, names))
            rw_ecs_announce_change(ecs, schema, archetype->nodes[row], cell);
    }
}

static void announce(rw_assets *assets, const rw_map *names) {
    rw_ecs *ecs = &assets->library->world->ecs;
    rw_ecs_lock(ecs);
    for (uint32_t i = 0; i < ecs->archetypes.count; i++) {
        const rw_archetype *archetype = ecs->archetypes.items[i];
        for (uint32_t j = 0; j < archetype->column_count; j++) {
            if (archetype->columns[j].component != assets->library->script)
                announce_column(ecs, archetype, &archetype->columns[j], names);
        }
    }
    rw_ecs_unlock(ecs);
}

/* False when memory runs out. */
static bool retire_stale(rw_assets *assets, rw_map *names) {
    const rw_allocator *allocator = assets->allocator;
    bool has_all_names = true;
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        rw_asset *asset = &assets->loaded.items[i];
        if (!asset->is_stale)
            continue;
        retire(assets, &asset->current);
        asset->has_warned = false;
        /* An edited scene may no longer name it, as after a move. If it does, it asks again. */
        asset->is_evicted |= assets->library->is_for_editing;
        asset->is_stale = !asset->is_evicted;
        has_all_names = has_all_names &&
                        rw_map_put(allocator, names, asset->path, strlen(asset->path), 0) &&
                        rw_map_put(allocator, names, asset->named_as, strlen(asset->named_as), 0);
    }
    return has_all_names;
}

static void reload(rw_assets *assets) {
    rw_map names = {0};
    mark_stale(assets);
    bool has_all_names = retire_stale(assets, &names);
    assets->generation++;
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        if (assets->loaded.items[i].is_stale)
            rw_assets_load(assets, i);
    }
    announce(assets, has_all_names ? &names : NULL);
    rw_map_free(assets->allocator, &names);
}

static bool look_at_all_files(rw_assets *assets) {
    bool has_changes = false;
    for (uint32_t i = 0; i < assets->files.count; i++) {
        rw_asset_file *file = &assets->files.items[i];
        file->seen_version = version_of(assets, file->path);
        has_changes |= has_settled_anew(assets, file);
    }
    return has_changes;
}

static bool reload_if(rw_assets *assets, bool (*finds_changes)(rw_assets *assets)) {
    size_t room = (size_t)assets->replaced.count + assets->loaded.count;
    if (!rw_array_reserve(assets->allocator, &assets->replaced, room) || !finds_changes(assets))
        return false;
    rw_diagnostics *diagnostics = assets->diagnostics;
    uint32_t errors = diagnostics->errors;
    reload(assets);
    diagnostics->errors = errors;
    return true;
}

bool rw_assets_poll(rw_assets *assets) {
    return reload_if(assets, look_at_files);
}

bool rw_assets_refresh(rw_assets *assets) {
    return reload_if(assets, look_at_all_files);
}

void rw_assets_want(rw_assets *assets) {
    if (rw_assets_are_wanted(assets))
        return;
    assets->are_wanted = true;
    announce(assets, NULL);
}
