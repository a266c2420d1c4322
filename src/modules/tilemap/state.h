/* What the files of the tilemap plugin share, beyond the map itself. */
#ifndef RW_MODULES_TILEMAP_STATE_H
#define RW_MODULES_TILEMAP_STATE_H

#include "modules/tilemap/map.h"
#include "modules/tilemap/tracing.h"
#include "rowan/query.h"
#include "rowan/tilemap.h"

typedef struct rw_layer_changes {
    rw_grid chunks; /* each stands in for the map's at its place */
    bool is_visible;
} rw_layer_changes;

/* A level's collision, in square regions, each of which is a chunk. Unbuilt when zeroed. */
typedef struct rw_tile_ground {
    rw_arena arena;
    rw_grid regions;
    RW_ARRAY(rw_collision_chunk) chunks;
    RW_ARRAY(struct rw_region *) outdated;
    RW_ARRAY(uint32_t) changed; /* of the latest list */
    bool is_built, has_failed;
} rw_tile_ground;

/* One node's use of a map: what scripts have changed, and its collision. */
typedef struct rw_level {
    rw_node node;
    const rw_tiled_map *map;
    rw_arena arena;
    rw_layer_changes *layers;
    rw_range range; /* of its cells, which scripts may add to if the map is infinite */
    uint32_t changed_chunks;
    rw_tile_ground ground;
} rw_level;

typedef struct rw_placed_cell {
    rw_place place;
    uint32_t cell;
} rw_placed_cell;

/* The game's `.tiled-project` files. They are looked for once, and again after a reload. */
typedef struct rw_tiled_projects {
    rw_arena arena;
    RW_ARRAY(const char *) paths;
    uint64_t generation; /* that of the assets at the search, plus 1 */
} rw_tiled_projects;

typedef struct rw_tilemaps {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component tilemap, collision_chunks, color;
    rw_query *query;
    RW_ARRAY(rw_level *) levels;    /* by slot; NULL until one is needed */
    RW_ARRAY(rw_placed_cell) cells; /* the last that were gathered */
    rw_tracer tracer;
    rw_tiled_projects projects;
} rw_tilemaps;

/* level.c. The node has a `tilemap`. NULL if its map cannot be loaded, or memory runs out. */
rw_level *rw_level_of(rw_tilemaps *tilemaps, rw_node node);
void rw_level_drop(rw_tilemaps *tilemaps, uint32_t slot);
rw_range rw_level_range(const rw_level *level); /* with no cells, it ends just before 0, 0 */
uint32_t rw_level_cell(const rw_level *level, uint32_t layer, rw_place place);
rw_status rw_level_set_cell(rw_level *level, uint32_t layer, rw_place place, uint32_t cell);

/* Lists a layer's cells within a range that are not empty, in `tilemaps->cells` and in no useful
 * order. It takes time for the range or for the layer, whichever is less. False: no memory. */
bool rw_level_gather(rw_tilemaps *tilemaps, const rw_level *level, uint32_t layer, rw_range range);

/* ground.c */
rw_chunk_list rw_ground_chunks(void *tilemaps, rw_node node);
void rw_ground_note_cell(rw_tilemaps *tilemaps, rw_level *level, uint32_t layer, rw_place place);
void rw_ground_free(rw_tile_ground *ground, const rw_allocator *allocator);

/* tilemap.c: tells the physics that the node's ground may have changed. */
void rw_tilemap_offer_ground(rw_tilemaps *tilemaps, rw_node node, const rw_tilemap *tilemap);

/* paint.c and operations.c */
rw_status rw_tilemaps_add_painter(rw_tilemaps *tilemaps);
rw_status rw_tilemaps_add_operations(rw_tilemaps *tilemaps);

/* Between a map's pixels and the world. The two are kept apart because an affine's axes are floats,
 * in which a hundredth is not exact. */
typedef struct rw_placement {
    rw_affine node;
    double pixels_per_unit;
} rw_placement;

rw_placement rw_placement_of(rw_world *world, rw_node node, const rw_tilemap *tilemap);
rw_vec3 rw_placement_point(const rw_placement *placement, rw_vec2 pixel);

/* The pixel that a position is in front of. False if the map has no area. */
bool rw_placement_pixel(const rw_placement *placement, rw_vec3 position, rw_vec2 *pixel);

#endif
