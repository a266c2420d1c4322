#include "rowan/extend/assets.h"

#include "assets/cache.h"
#include "core/base/files.h"
#include "core/base/path.h"

#include <stdio.h>
#include <string.h>

typedef struct asset_key {
    const rw_asset_kind *kind;
    char path[RW_PATH_SIZE];
} asset_key;

static size_t key_length(const asset_key *key) {
    return offsetof(asset_key, path) + strlen(key->path);
}

rw_status rw_asset_fail(rw_asset_job *job, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(job->problem, sizeof job->problem, format, values);
    va_end(values);
    return RW_INVALID;
}

void rw_asset_complain(const rw_asset_job *job, rw_severity severity, const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_report_list(job->assets->diagnostics, severity,
                   rw_library_asset_origin(job->assets->library, job->named_as), format, values);
    va_end(values);
}

static rw_status locate(rw_assets *assets, const char *path, char full[RW_PATH_SIZE]) {
    if (!rw_assets_note_file(assets, path))
        return RW_NO_MEMORY;
    return rw_library_locate(assets->library, path, full);
}

rw_status rw_asset_read(rw_asset_job *job, const char *path, char **bytes, size_t *size) {
    rw_assets *assets = job->assets;
    char full[RW_PATH_SIZE];
    rw_status status = locate(assets, path, full);
    if (status == RW_OK)
        status = rw_file_read(assets->file_layer, assets->allocator, full, bytes, size);
    if (status != RW_OK)
        rw_asset_fail(job, "%s", rw_library_failure_text(status));
    return status;
}

rw_status rw_asset_read_text(rw_asset_job *job, rw_source *source) {
    rw_assets *assets = job->assets;
    *source = (rw_source){.allocator = assets->allocator, .diagnostics = assets->diagnostics};
    char full[RW_PATH_SIZE];
    rw_status status = locate(assets, job->path, full);
    if (status == RW_OK) {
        source->name = rw_arena_string(job->arena, full);
        status = source->name ? rw_source_read(source, assets->file_layer, full) : RW_NO_MEMORY;
        job->is_reported = status == RW_INVALID;
    }
    if (status != RW_OK)
        rw_asset_fail(job, "%s", rw_library_failure_text(status));
    return status;
}

/* An asset that no file's text names, as a model's texture, is blamed on the one that asked for it.
 */
static void report(rw_assets *assets, const rw_asset *asset, const char *problem) {
    rw_location origin = rw_library_asset_origin(assets->library, asset->named_as);
    if (!origin.file && assets->loading)
        origin = rw_library_asset_origin(assets->library,
                                         assets->loaded.items[assets->loading - 1].named_as);
    rw_report(assets->diagnostics, RW_ERROR, origin, "cannot load the %s '%s': %s",
              asset->current.kind->noun, asset->path, problem);
}

static rw_status run(rw_asset_job *job, const rw_asset_kind *kind) {
    if (kind->load)
        return kind->load(job);
    char *bytes;
    size_t size;
    rw_status status = rw_asset_read(job, job->path, &bytes, &size);
    if (status != RW_OK)
        return status;
    status = kind->decode(job, (const unsigned char *)bytes, size);
    rw_free(job->arena->allocator, bytes);
    return status;
}

/* An asset that comes back after its eviction does not repeat its warnings. */
static rw_status run_reporting_once(rw_asset_job *job, uint32_t index) {
    rw_assets *assets = job->assets;
    rw_diagnostics *diagnostics = job->assets->diagnostics;
    rw_diagnostics before = *diagnostics;
    uint32_t outer = assets->loading;
    assets->loading = index + 1;
    diagnostics->drops_warnings = assets->loaded.items[index].has_warned;
    rw_status status = run(job, assets->loaded.items[index].current.kind);
    diagnostics->drops_warnings = before.drops_warnings;
    assets->loading = outer;
    assets->loaded.items[index].has_warned = true;
    assets->loaded.items[index].has_faults = diagnostics->errors != before.errors;
    return status;
}

void rw_assets_load(rw_assets *assets, uint32_t index) {
    rw_asset *asset = &assets->loaded.items[index];
    asset->is_stale = asset->is_evicted = false;
    asset->files.count = 0;
    asset->current.needs.count = 0;
    rw_arena arena = {.allocator = assets->allocator};
    rw_asset_job job = {.assets = assets,
                        .engine = assets->engine,
                        .path = asset->path,
                        .named_as = asset->named_as,
                        .arena = &arena};
    rw_status status = run_reporting_once(&job, index);

    /* The job may have loaded others, and so moved this one. */
    asset = &assets->loaded.items[index];
    if (status == RW_OK) {
        asset->current.data = job.result;
        asset->current.arena = arena;
        asset->current.size = rw_arena_size(&arena) + job.outside_bytes;
        assets->size += asset->current.size;
        assets->next_collection = 0;
        return;
    }
    rw_arena_free(&arena);
    if (!job.is_reported)
        report(assets, asset, *job.problem ? job.problem : rw_status_text(status));
}

/* The new entry's index, or NULL when memory runs out. */
static const uint32_t *add_entry(rw_assets *assets, const asset_key *key, const char *named_as) {
    const rw_allocator *allocator = assets->allocator;
    size_t length = key_length(key);
    const char *kept = rw_arena_copy(&assets->texts, key, length + 1);
    const char *name = rw_arena_string(&assets->texts, named_as);
    if (!kept || !name || !rw_array_reserve(allocator, &assets->loaded, assets->loaded.count + 1) ||
        !rw_map_put(allocator, &assets->indices, kept, length, assets->loaded.count))
        return NULL;
    uint32_t index = assets->loaded.count++;
    assets->loaded.items[index] =
        (rw_asset){.current = {.kind = key->kind, .arena.allocator = allocator, .asset = index},
                   .path = kept + offsetof(asset_key, path),
                   .named_as = name,
                   .is_stale = true};
    return rw_map_get(&assets->indices, key, length);
}

static bool note_need(rw_assets *assets, uint32_t index) {
    if (!assets->loading)
        return true;
    rw_asset *asker = &assets->loaded.items[assets->loading - 1];
    return rw_array_push(assets->allocator, &asker->current.needs, index);
}

const void *rw_asset_get(rw_assets *assets, const rw_asset_kind *kind, const char *path,
                         const char *named_as) {
    asset_key key;
    key.kind = kind;
    /* A path that cannot be tidied fails when it is read, and is remembered like any other. */
    if (rw_path_clean(path, key.path) != RW_OK)
        snprintf(key.path, sizeof key.path, "%s", path);
    const uint32_t *found = rw_map_get(&assets->indices, &key, key_length(&key));
    if (!found)
        found = add_entry(assets, &key, named_as);
    if (!found || !note_need(assets, *found)) {
        rw_asset unkept = {.current.kind = kind, .path = key.path, .named_as = named_as};
        report(assets, &unkept, rw_status_text(RW_NO_MEMORY));
        return NULL;
    }
    uint32_t index = *found;
    if (assets->loaded.items[index].is_stale || assets->loaded.items[index].is_evicted)
        rw_assets_load(assets, index);
    assets->loaded.items[index].current.last_use = assets->clock;
    return assets->loaded.items[index].current.data;
}

bool rw_assets_are_wanted(const rw_assets *assets) {
    return assets->are_wanted;
}

uint64_t rw_assets_generation(const rw_assets *assets) {
    return assets->generation;
}

uint64_t rw_assets_new_version(rw_assets *assets) {
    return ++assets->last_version;
}

void rw_asset_version_free(rw_assets *assets, rw_asset_version *version) {
    if (version->data && version->kind->release)
        version->kind->release(assets->engine, (void *)version->data);
    assets->size -= version->size;
    version->data = NULL;
    version->size = 0;
    rw_arena_free(&version->arena);
    rw_array_free(assets->allocator, &version->needs);
}

rw_assets *rw_assets_create(const rw_assets_def *def) {
    rw_world *world = def->library->world;
    rw_assets *assets = rw_alloc(&world->ecs.allocator, sizeof *assets);
    if (assets)
        *assets = (rw_assets){.library = def->library,
                              .engine = def->engine,
                              .allocator = &world->ecs.allocator,
                              .file_layer = &world->files,
                              .diagnostics = &world->ecs.diagnostics,
                              .read_clock = def->clock,
                              .clock_user = def->user,
                              .budget = def->budget,
                              .texts.allocator = &world->ecs.allocator,
                              .height_field = def->height_field};
    return assets;
}

void rw_assets_destroy(rw_assets *assets) {
    if (!assets)
        return;
    const rw_allocator *allocator = assets->allocator;
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        rw_asset_version_free(assets, &assets->loaded.items[i].current);
        rw_array_free(allocator, &assets->loaded.items[i].files);
    }
    for (uint32_t i = 0; i < assets->replaced.count; i++)
        rw_asset_version_free(assets, &assets->replaced.items[i]);
    rw_array_free(allocator, &assets->users);
    rw_array_free(allocator, &assets->held);
    rw_array_free(allocator, &assets->loaded);
    rw_array_free(allocator, &assets->replaced);
    rw_array_free(allocator, &assets->files);
    rw_map_free(allocator, &assets->indices);
    rw_map_free(allocator, &assets->file_indices);
    rw_arena_free(&assets->texts);
    rw_free(allocator, assets);
}

void rw_assets_note_origin(rw_assets *assets, const char *path, rw_source *source,
                           uint32_t offset) {
    rw_library_note_asset(assets->library, path, source, offset);
}

rw_location rw_assets_origin(const rw_assets *assets, const char *path) {
    return rw_library_asset_origin(assets->library, path);
}

rw_status rw_assets_locate(const rw_assets *assets, const char *path, char full[RW_PATH_SIZE]) {
    return rw_library_locate(assets->library, path, full);
}
