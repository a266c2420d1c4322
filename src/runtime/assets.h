/* The asset cache. A file is loaded when it is first asked for, and shared from then on. One that
 * fails is reported once, and stays failed until it changes.
 *
 * An asset is loaded afresh when a file that it read, or an asset that it asked for while it
 * loaded, has changed. Each component that names it then counts as written, so its `change`
 * callback and its watches hear of it. */
#ifndef RW_RUNTIME_ASSETS_H
#define RW_RUNTIME_ASSETS_H

#include "base/arena.h"
#include "rowan/component.h"
#include "rowan/engine.h"
#include "text/source.h"

/* The loading of one asset. */
typedef struct rw_asset_job {
    rw_engine *engine;
    const char *path; /* it lives as long as the engine */
    const char *named_as;
    rw_arena *arena; /* for the asset; freed if the job fails */
    const void *result;
    char problem[512];
    bool is_reported; /* set this to fail for a fault that has been reported already */
} rw_asset_job;

typedef struct rw_asset_kind {
    const char *noun; /* as in "cannot load the model" */
    /* One of these two is given. The second gets the job's own file, followed by zeros. */
    rw_status (*load)(rw_asset_job *job);
    rw_status (*decode)(rw_asset_job *job, const unsigned char *bytes, size_t size);
    /* May be NULL. Frees what a result holds outside its arena, when it is replaced or the engine
     * ends. */
    void (*release)(rw_engine *engine, void *result);
    /* Without this, a version that has been replaced still lives as long as the engine, and its
     * address tells it from the others. With it, a result lives until the next reload. */
    bool frees_replaced;
} rw_asset_kind;

/* NULL if it cannot be loaded. The report is located where a scene first has `named_as`, which
 * differs from `path` where only a part of the file was named. `kind` must outlive the engine. */
const void *rw_asset_get(rw_engine *engine, const rw_asset_kind *kind, const char *path,
                         const char *named_as);

/* Says what is wrong, and returns RW_INVALID. */
rw_status rw_asset_fail(rw_asset_job *job, const char *format, ...) RW_PRINTF(2, 3);

/* Reports something that the job gets over, where a scene names the asset. */
void rw_asset_complain(const rw_asset_job *job, rw_severity severity, const char *format, ...)
    RW_PRINTF(3, 4);

/* Reads a file of the project into a block that the caller frees. A failure sets the problem. */
rw_status rw_asset_read(rw_asset_job *job, const char *path, char **bytes, size_t *size);

/* Reads the job's own file as text, so that its faults can be located. The source's name is in the
 * job's arena. Free the source even if this fails. */
rw_status rw_asset_read_text(rw_asset_job *job, rw_source *source);

/* False while a scene is merely looked at, when attaching a component must open no file. */
bool rw_assets_are_wanted(const rw_engine *engine);

/* Makes that true without starting the game. Every component that can name an asset then counts as
 * written. */
void rw_assets_want(rw_engine *engine);

/* Looks at a share of the files, so that each has its turn ten times a second, and reloads what has
 * changed and then stood still for a turn. True if it has. A fault is shown, but leaves the exit
 * status alone. With `hot_reload`, each frame starts with this. */
bool rw_assets_poll(rw_engine *engine);

/* The same for every file at once, with no wait for one that may still be being written. */
bool rw_assets_refresh(rw_engine *engine);

/* Rises with each reload. While it stays the same, so does what rw_asset_get gives. */
uint64_t rw_assets_generation(const rw_engine *engine);

/* A number above 0 that the engine has not given before, to tell contents apart by. */
uint64_t rw_assets_new_version(rw_engine *engine);

#endif
