#include "assets/assets.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "engine/state.h"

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
    rw_report_list(rw_engine_diagnostics(job->engine), severity,
                   rw_library_asset_origin(job->engine->library, job->named_as), format, values);
    va_end(values);
}

static rw_status locate(rw_engine *engine, const char *path, char full[RW_PATH_SIZE]) {
    if (!rw_assets_note_file(engine, path))
        return RW_NO_MEMORY;
    return rw_library_locate(engine->library, path, full);
}

rw_status rw_asset_read(rw_asset_job *job, const char *path, char **bytes, size_t *size) {
    rw_engine *engine = job->engine;
    char full[RW_PATH_SIZE];
    rw_status status = locate(engine, path, full);
    if (status == RW_OK)
        status =
            rw_file_read(rw_engine_files(engine), rw_engine_allocator(engine), full, bytes, size);
    if (status != RW_OK)
        rw_asset_fail(job, "%s", rw_library_failure_text(status));
    return status;
}

rw_status rw_asset_read_text(rw_asset_job *job, rw_source *source) {
    rw_engine *engine = job->engine;
    *source = (rw_source){.allocator = rw_engine_allocator(engine),
                          .diagnostics = rw_engine_diagnostics(engine)};
    char full[RW_PATH_SIZE];
    rw_status status = locate(engine, job->path, full);
    if (status == RW_OK) {
        source->name = rw_arena_string(job->arena, full);
        status =
            source->name ? rw_source_read(source, rw_engine_files(engine), full) : RW_NO_MEMORY;
        job->is_reported = status == RW_INVALID;
    }
    if (status != RW_OK)
        rw_asset_fail(job, "%s", rw_library_failure_text(status));
    return status;
}

/* An asset that no file's text names, as a model's texture, is blamed on the one that asked for it.
 */
static void report(rw_engine *engine, const rw_asset *asset, const char *problem) {
    const rw_assets *assets = &engine->assets;
    rw_location origin = rw_library_asset_origin(engine->library, asset->named_as);
    if (!origin.file && assets->loading)
        origin = rw_library_asset_origin(engine->library,
                                         assets->loaded.items[assets->loading - 1].named_as);
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, origin, "cannot load the %s '%s': %s",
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
    rw_assets *assets = &job->engine->assets;
    rw_diagnostics *diagnostics = rw_engine_diagnostics(job->engine);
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

void rw_assets_load(rw_engine *engine, uint32_t index) {
    rw_assets *assets = &engine->assets;
    rw_asset *asset = &assets->loaded.items[index];
    asset->is_stale = asset->is_evicted = false;
    asset->files.count = 0;
    asset->current.needs.count = 0;
    rw_arena arena = {.allocator = rw_engine_allocator(engine)};
    rw_asset_job job = {
        .engine = engine, .path = asset->path, .named_as = asset->named_as, .arena = &arena};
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
        report(engine, asset, *job.problem ? job.problem : rw_status_text(status));
}

/* The new entry's index, or NULL when memory runs out. */
static const uint32_t *add_entry(rw_engine *engine, const asset_key *key, const char *named_as) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_assets *assets = &engine->assets;
    size_t length = key_length(key);
    const char *kept = rw_arena_copy(&engine->texts, key, length + 1);
    const char *name = rw_arena_string(&engine->texts, named_as);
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

static bool note_need(rw_engine *engine, uint32_t index) {
    rw_assets *assets = &engine->assets;
    if (!assets->loading)
        return true;
    rw_asset *asker = &assets->loaded.items[assets->loading - 1];
    return rw_array_push(rw_engine_allocator(engine), &asker->current.needs, index);
}

const void *rw_asset_get(rw_engine *engine, const rw_asset_kind *kind, const char *path,
                         const char *named_as) {
    rw_assets *assets = &engine->assets;
    asset_key key;
    key.kind = kind;
    /* A path that cannot be tidied fails when it is read, and is remembered like any other. */
    if (rw_path_clean(path, key.path) != RW_OK)
        snprintf(key.path, sizeof key.path, "%s", path);
    const uint32_t *found = rw_map_get(&assets->indices, &key, key_length(&key));
    if (!found)
        found = add_entry(engine, &key, named_as);
    if (!found || !note_need(engine, *found)) {
        rw_asset unkept = {.current.kind = kind, .path = key.path, .named_as = named_as};
        report(engine, &unkept, rw_status_text(RW_NO_MEMORY));
        return NULL;
    }
    uint32_t index = *found;
    if (assets->loaded.items[index].is_stale || assets->loaded.items[index].is_evicted)
        rw_assets_load(engine, index);
    assets->loaded.items[index].current.last_use = assets->clock;
    return assets->loaded.items[index].current.data;
}

bool rw_assets_are_wanted(const rw_engine *engine) {
    return engine->checks_scripts || engine->assets.are_wanted;
}

uint64_t rw_assets_generation(const rw_engine *engine) {
    return engine->assets.generation;
}

uint64_t rw_assets_new_version(rw_engine *engine) {
    return ++engine->assets.last_version;
}

void rw_asset_version_free(rw_engine *engine, rw_asset_version *version) {
    if (version->data && version->kind->release)
        version->kind->release(engine, (void *)version->data);
    engine->assets.size -= version->size;
    version->data = NULL;
    version->size = 0;
    rw_arena_free(&version->arena);
    rw_array_free(rw_engine_allocator(engine), &version->needs);
}

void rw_assets_free(rw_engine *engine) {
    rw_assets *assets = &engine->assets;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        rw_asset_version_free(engine, &assets->loaded.items[i].current);
        rw_array_free(allocator, &assets->loaded.items[i].files);
    }
    for (uint32_t i = 0; i < assets->replaced.count; i++)
        rw_asset_version_free(engine, &assets->replaced.items[i]);
    rw_array_free(allocator, &assets->users);
    rw_array_free(allocator, &assets->held);
    rw_array_free(allocator, &assets->loaded);
    rw_array_free(allocator, &assets->replaced);
    rw_array_free(allocator, &assets->files);
    rw_map_free(allocator, &assets->indices);
    rw_map_free(allocator, &assets->file_indices);
}
