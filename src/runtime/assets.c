#include "runtime/assets.h"

#include "base/files.h"
#include "base/path.h"
#include "runtime/state.h"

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

rw_status rw_asset_read(rw_asset_job *job, const char *path, char **bytes, size_t *size) {
    rw_engine *engine = job->engine;
    char full[RW_PATH_SIZE];
    rw_status status = rw_library_locate(engine->library, path, full);
    if (status == RW_OK)
        status =
            rw_file_read(rw_engine_files(engine), rw_engine_allocator(engine), full, bytes, size);
    if (status != RW_OK)
        rw_asset_fail(job, "%s", rw_library_failure_text(status));
    return status;
}

static void report(rw_engine *engine, const asset_key *key, const char *named_as,
                   const char *problem) {
    rw_report(rw_engine_diagnostics(engine), RW_ERROR,
              rw_library_asset_origin(engine->library, named_as), "cannot load the %s '%s': %s",
              key->kind->noun, key->path, problem);
}

/* Makes the entry of an asset that has failed, until it is loaded. False when memory runs out. */
static bool add_entry(rw_engine *engine, const asset_key *key) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_assets *assets = &engine->assets;
    const void *kept = rw_arena_copy(&engine->texts, key, key_length(key));
    return kept && rw_array_push(allocator, &assets->loaded, (rw_asset){0}) &&
           rw_map_put(allocator, &assets->indices, kept, key_length(key), assets->loaded.count - 1);
}

static const void *load(rw_engine *engine, const asset_key *key, const char *named_as) {
    uint32_t index = engine->assets.loaded.count;
    rw_arena arena = {.allocator = rw_engine_allocator(engine)};
    rw_asset_job job = {.engine = engine, .path = key->path, .arena = &arena};
    rw_status status = add_entry(engine, key) ? key->kind->load(&job) : RW_NO_MEMORY;
    if (status == RW_OK) {
        engine->assets.loaded.items[index] = (rw_asset){job.result, arena};
        return job.result;
    }
    rw_arena_free(&arena);
    if (!job.is_reported)
        report(engine, key, named_as, *job.problem ? job.problem : rw_status_text(status));
    return NULL;
}

const void *rw_asset_get(rw_engine *engine, const rw_asset_kind *kind, const char *path,
                         const char *named_as) {
    asset_key key;
    key.kind = kind;
    /* A path that cannot be tidied fails when it is read, and is remembered like any other. */
    if (rw_path_clean(path, key.path) != RW_OK)
        snprintf(key.path, sizeof key.path, "%s", path);
    const uint32_t *index = rw_map_get(&engine->assets.indices, &key, key_length(&key));
    return index ? engine->assets.loaded.items[*index].data : load(engine, &key, named_as);
}

bool rw_assets_are_wanted(const rw_engine *engine) {
    return engine->checks_scripts;
}

void rw_assets_free(rw_assets *assets, const rw_allocator *allocator) {
    for (uint32_t i = 0; i < assets->loaded.count; i++) {
        if (assets->loaded.items[i].data)
            rw_arena_free(&assets->loaded.items[i].arena);
    }
    rw_array_free(allocator, &assets->loaded);
    rw_map_free(allocator, &assets->indices);
}
