/* The asset cache. A file is loaded when it is first asked for, and kept as long as the engine.
 * One that fails is reported once, and stays failed. */
#ifndef RW_RUNTIME_ASSETS_H
#define RW_RUNTIME_ASSETS_H

#include "base/arena.h"
#include "base/map.h"
#include "rowan/component.h"
#include "rowan/engine.h"

/* The loading of one asset. */
typedef struct rw_asset_job {
    rw_engine *engine;
    const char *path;
    rw_arena *arena; /* for the asset; freed if the job fails */
    const void *result;
    char problem[512];
    bool is_reported; /* set this to fail for the fault of another asset */
} rw_asset_job;

typedef struct rw_asset_kind {
    const char *noun; /* as in "cannot load the model" */
    rw_status (*load)(rw_asset_job *job);
} rw_asset_kind;

/* NULL if it cannot be loaded. The report is located where a scene first has `named_as`, which
 * differs from `path` where only a part of the file was named. `kind` must outlive the engine. */
const void *rw_asset_get(rw_engine *engine, const rw_asset_kind *kind, const char *path,
                         const char *named_as);

/* Says what is wrong, and returns RW_INVALID. */
rw_status rw_asset_fail(rw_asset_job *job, const char *format, ...) RW_PRINTF(2, 3);

/* Reads a file of the project into a block that the caller frees. A failure sets the problem. */
rw_status rw_asset_read(rw_asset_job *job, const char *path, char **bytes, size_t *size);

/* False while a scene is merely looked at, when attaching a component must open no file. */
bool rw_assets_are_wanted(const rw_engine *engine);

/* What follows is for the engine itself. */

typedef struct rw_asset {
    const void *data; /* NULL if it failed */
    rw_arena arena;
} rw_asset;

/* Empty when zeroed. */
typedef struct rw_assets {
    RW_ARRAY(rw_asset) loaded;
    rw_map indices; /* by kind and path */
    const rw_asset_kind *model_kind;
    rw_component height_field;
} rw_assets;

void rw_assets_free(rw_assets *assets, const rw_allocator *allocator);

#endif
