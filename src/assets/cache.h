/* The asset cache from within. */
#ifndef RW_ASSETS_CACHE_H
#define RW_ASSETS_CACHE_H

#include "core/base/map.h"
#include "core/scene/library.h"
#include "rowan/extend/assets.h"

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

struct rw_assets {
    rw_library *library;
    rw_engine *engine;
    const rw_allocator *allocator;
    const rw_files *file_layer;
    rw_diagnostics *diagnostics;
    double (*read_clock)(void *user);
    void *clock_user;
    size_t budget;
    rw_arena texts;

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
    rw_component height_field;
};

typedef struct rw_assets_def {
    rw_library *library;
    rw_engine *engine; /* it is only handed on, to the kinds of asset */
    size_t budget;
    rw_component height_field; /* whose nodes point into assets */
    double (*clock)(void *user);
    void *user;
} rw_assets_def;

/* NULL when memory runs out. The second accepts NULL. */
rw_assets *rw_assets_create(const rw_assets_def *def);
void rw_assets_destroy(rw_assets *assets);

/* Loads an asset that is stale or evicted, and holds nothing. */
void rw_assets_load(rw_assets *assets, uint32_t index);

/* Notes that the asset in hand is about to read a file. False when memory runs out. */
bool rw_assets_note_file(rw_assets *assets, const char *path);

/* Leaves the version empty. */
void rw_asset_version_free(rw_assets *assets, rw_asset_version *version);

#endif
