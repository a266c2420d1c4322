/* Blocks of things, found by their place on an endless plane. */
#ifndef RW_MODULES_TILEMAP_GRID_H
#define RW_MODULES_TILEMAP_GRID_H

#include "rowan/extend/arena.h"

typedef struct rw_place {
    int32_t x, y;
} rw_place;

/* Both ends are within it. It is empty where `low` is past `high`. */
typedef struct rw_range {
    rw_place low, high;
} rw_range;

#define RW_EMPTY_RANGE ((rw_range){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}})

void rw_range_include(rw_range *range, rw_place place);
bool rw_range_holds(rw_range range, rw_place place);

/* A hash table of structs that start with their rw_place. Empty when zeroed. */
typedef struct rw_grid {
    void **slots; /* `capacity` of them, NULL where empty */
    uint32_t count, capacity;
} rw_grid;

void *rw_grid_find(const rw_grid *grid, rw_place place);

/* Adds a zeroed struct at a place that has none. NULL when memory runs out. */
void *rw_grid_add(rw_grid *grid, rw_arena *arena, rw_place place, size_t size);

enum {
    RW_CHUNK_SIDE = 16,
};

/* A square of a tile layer. A cell is a tile's number in the map with Tiled's flags, or 0. */
typedef struct rw_chunk {
    rw_place place; /* in chunks */
    uint32_t cells[RW_CHUNK_SIDE * RW_CHUNK_SIDE];
} rw_chunk;

static inline uint32_t rw_index_in_chunk(rw_place cell) {
    return (uint32_t)cell.y % RW_CHUNK_SIDE * RW_CHUNK_SIDE + (uint32_t)cell.x % RW_CHUNK_SIDE;
}

static inline rw_place rw_chunk_place(rw_place cell) {
    return (rw_place){(cell.x - (int32_t)((uint32_t)cell.x % RW_CHUNK_SIDE)) / RW_CHUNK_SIDE,
                      (cell.y - (int32_t)((uint32_t)cell.y % RW_CHUNK_SIDE)) / RW_CHUNK_SIDE};
}

#endif
