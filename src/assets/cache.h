/* The asset cache from within. */
#ifndef RW_ASSETS_ASSETS_CACHE_H
#define RW_ASSETS_ASSETS_CACHE_H

#include "assets/assets.h"
#include "core/base/map.h"

typedef struct rw_asset_version {
    const rw_asset_kind *kind;
    const void *data; /* NULL if it has failed, or has been evicted */
    rw_arena arena;
    size_t size;
    uint32_t asset;
    RW_ARRAY(uint32_t) needs; /* the assets that it asked for */
    uint64_t last_use;        /* by the cache's `clock` */
} rw_asset_version;

typedef struct rw_asset {
    rw_asset_version current;
    const char *path, *named_as;
    RW_ARRAY(uint32_t) files; /* that it read */
    bool is_stale, is_evicted;
    bool has_warned; /* of its files as they are now */
    bool has_faults; /* it then stays, so that they are reported once */
} rw_asset;

/* A version is 0 for a file that is not there. */
typedef struct rw_asset_file {
    const char *path;
    uint64_t read_version, seen_version;
    bool has_changed;
} rw_asset_file;

/* Empty when zeroed. */
typedef struct rw_assets {
    RW_ARRAY(rw_asset) loaded;
    RW_ARRAY(rw_asset_version) replaced;
    rw_map indices;   /* by kind and path */
    uint32_t loading; /* the innermost asset that is being loaded, plus 1; or 0 */

    RW_ARRAY(rw_asset_file) files;
    rw_map file_indices;
    uint32_t next_file; /* to look at */
    double looked_until;

    RW_ARRAY(rw_asset_user) users;
    RW_ARRAY(const void *) held; /* during a collection */
    bool has_lost_held;          /* memory ran out for that list */
    size_t size;                 /* of all versions */
    uint64_t clock;              /* counts calls of rw_assets_collect */
    uint64_t next_collection;

    uint64_t generation, last_version;
    bool are_wanted;
    const rw_asset_kind *model_kind;
    rw_component height_field, model_pose;
} rw_assets;

/* Loads an asset that is stale or evicted, and holds nothing. */
void rw_assets_load(rw_engine *engine, uint32_t index);

/* Notes that the asset in hand is about to read a file. False when memory runs out. */
bool rw_assets_note_file(rw_engine *engine, const char *path);

/* Leaves the version empty. */
void rw_asset_version_free(rw_engine *engine, rw_asset_version *version);

void rw_assets_free(rw_engine *engine);

#endif
