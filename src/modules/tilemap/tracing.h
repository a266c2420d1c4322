/* Merges convex shards, which may touch and overlap, into the pieces of a chunk. */
#ifndef RW_MODULES_TILEMAP_TRACING_H
#define RW_MODULES_TILEMAP_TRACING_H

#include "modules/tilemap/map.h"
#include "rowan/extend/collision_chunks.h"

enum {
    RW_MOST_TRACED = 8192, /* each shard is tried against each other */
};

typedef struct rw_traced {
    rw_shard shard;
    rw_rect bounds;
    bool is_box, has_area;
} rw_traced;

typedef struct rw_segment {
    rw_vec2 from, to; /* with the outside on the right */
    bool one_way;
} rw_segment;

/* Set the allocator of a zeroed one. Its arrays are kept from one patch to the next. */
typedef struct rw_tracer {
    const rw_allocator *allocator;
    rw_rect region;
    RW_ARRAY(rw_traced) shards;
    RW_ARRAY(rw_segment) segments;
    RW_ARRAY(rw_vec2) covers; /* from and to, as shares of the side in hand */
    RW_ARRAY(rw_chunk_piece) pieces;
    bool has_failed;
} rw_tracer;

/* How far around a region shards must be given too, for its outline to join its neighbours'. */
#define RW_TRACING_MARGIN 1.0

void rw_tracer_begin(rw_tracer *tracer, rw_rect region);
void rw_tracer_add(rw_tracer *tracer, rw_shard shard);

/* Leaves the region's share in `pieces`. RW_LIMIT if, once merged, there are too many shards. */
rw_status rw_tracer_finish(rw_tracer *tracer);
void rw_tracer_free(rw_tracer *tracer);

#endif
