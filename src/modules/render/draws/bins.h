/* The numbers of the instances that a view shows, in a bin for each kind of draw call. */
#ifndef RW_MODULES_RENDER_DRAWS_BINS_H
#define RW_MODULES_RENDER_DRAWS_BINS_H

#include "modules/render/draws/shadows.h"
#include "modules/render/retained/resting.h"

/* A bin has a list for each cascade, and then these. */
enum {
    RW_LIST_OPAQUE = RW_MAX_CASCADES,
    RW_LIST_OUTLINE,
    RW_LIST_COUNT,
};

typedef struct rw_bin {
    RW_ARRAY(uint32_t) lists[RW_LIST_COUNT];
    uint32_t resting_counts[RW_LIST_COUNT];
    rw_draw_kind kind;
} rw_bin;

typedef struct rw_blended_instance {
    double depth;
    const rw_bin *bin;
    uint32_t number;
} rw_blended_instance;

/* Zeroed at first. Resting solids come first in each list, and can stay for the next frame. */
typedef struct rw_bins {
    const rw_allocator *allocator;
    RW_ARRAY(rw_bin *) all;
    uint32_t count, resting_count; /* of those in use */
    rw_map indices;
    rw_bin *recent[256]; /* guesses, by a hash that is quicker than the map's */
    uint64_t epoch;      /* rises when they are emptied */
    RW_ARRAY(rw_blended_instance) blended;
    uint32_t resting_blended;
    bool failed; /* memory ran out */
} rw_bins;

void rw_bins_empty(rw_bins *bins, const rw_allocator *allocator);

/* What they hold now is what rw_bins_rewind leaves. */
void rw_bins_mark(rw_bins *bins);

/* False, with no change, if they had better be emptied. */
bool rw_bins_rewind(rw_bins *bins);

/* They live until the bins are emptied. `seen` is NULL when memory runs out. */
rw_bin_pair rw_bins_for(rw_bins *bins, rw_draw_kind kind);

void rw_bins_free(rw_bins *bins);

#endif
