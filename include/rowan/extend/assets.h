/* The asset cache. A file is loaded when it is first asked for, and shared from then on. One that
 * fails is reported once, and stays failed until it changes.
 *
 * An asset is loaded afresh when a file that it read, or an asset that it asked for while it
 * loaded, has changed. Each component that names it then counts as written, so its `change`
 * callback and its watches hear of it.
 *
 * An asset is in use while it is asked for in each frame, a component names it, an rw_asset_user
 * holds it, or another that is in use has asked for it. Past the project's budget, those that have
 * been out of use the longest are evicted, and are loaded again when they are next asked for. */
#ifndef ROWAN_EXTEND_ASSETS_H
#define ROWAN_EXTEND_ASSETS_H

#include "rowan/component.h"
#include "rowan/engine.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/source.h"

/* An engine has one: rw_engine_assets. */
typedef struct rw_assets rw_assets;

/* The loading of one asset. */
typedef struct rw_asset_job {
    rw_assets *assets;
    rw_engine *engine;
    const char *path; /* it lives as long as the engine */
    const char *named_as;
    rw_arena *arena; /* for the asset; freed if the job fails */
    const void *result;
    size_t outside_bytes; /* that the result holds outside the arena */
    char problem[512];
    bool is_reported; /* set this to fail for a fault that has been reported already */
} rw_asset_job;

typedef struct rw_asset_kind {
    const char *noun; /* as in "cannot load the model" */
    /* One of these two is given. The second gets the job's own file, followed by zeros. */
    rw_status (*load)(rw_asset_job *job);
    rw_status (*decode)(rw_asset_job *job, const unsigned char *bytes, size_t size);
    /* May be NULL. Frees what a result holds outside its arena. */
    void (*release)(rw_engine *engine, void *result);
    bool is_never_evicted; /* for what is small, and slow to make ready again */
} rw_asset_kind;

/* NULL if it cannot be loaded. The report is located where a scene first has `named_as`, which
 * differs from `path` where only a part of the file was named. `kind` must outlive the engine.
 * The result lives until the next rw_assets_collect, or for as long as an rw_asset_user holds it.
 */
const void *rw_asset_get(rw_assets *assets, const rw_asset_kind *kind, const char *path,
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
bool rw_assets_are_wanted(const rw_assets *assets);

/* Makes that true without starting the game. Every component that can name an asset then counts as
 * written. */
void rw_assets_want(rw_assets *assets);

/* Looks at a share of the files, so that each has its turn ten times a second, and reloads what has
 * changed and then stood still for a turn. True if it has. A fault is shown, but leaves the exit
 * status alone. With `hot_reload`, each frame starts with this. */
bool rw_assets_poll(rw_assets *assets);

/* The same for every file at once, with no wait for one that may still be being written. */
bool rw_assets_refresh(rw_assets *assets);

/* A plugin that keeps pointers into assets from one frame to the next. Each function may be NULL.
 */
typedef struct rw_asset_user {
    /* Calls rw_asset_hold with each of them. */
    void (*list_held)(rw_assets *assets, void *user);
    /* An asset is about to be freed, so what has been made from its memory can go too. */
    void (*forget)(const rw_arena *memory, void *user);
    void *user;
} rw_asset_user;

/* For a plugin's setup. The user is copied. */
rw_status rw_assets_add_user(rw_assets *assets, const rw_asset_user *user);

/* Keeps the asset whose arena has this address, also if a reload has replaced it. Any other address
 * does no harm. */
void rw_asset_hold(rw_assets *assets, const void *address);

/* Frees the versions that reloads have replaced, and evicts what is past the budget. Each frame
 * starts with this, and so must each step of a tool that runs no frames. */
void rw_assets_collect(rw_assets *assets);

/* Rises with each reload. While it stays the same, so does an asset that is held. */
uint64_t rw_assets_generation(const rw_assets *assets);

/* A number above 0 that the engine has not given before, to tell contents apart by. */
uint64_t rw_assets_new_version(rw_assets *assets);

/* Remembers where in a file an asset was first named, for the message if it cannot be loaded. */
void rw_assets_note_origin(rw_assets *assets, const char *path, rw_source *source, uint32_t offset);

/* That place, or no place. */
rw_location rw_assets_origin(const rw_assets *assets, const char *path);

/* The path by which the file layer knows a file of the project. RW_NOT_FOUND if it is not there,
 * and RW_DENIED if it leaves the project. */
rw_status rw_assets_locate(const rw_assets *assets, const char *path, char full[RW_PATH_SIZE]);

#endif
