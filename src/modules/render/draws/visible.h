/* The solids that a view shows: it culls resting ones by regions, and the others one by one. */
#ifndef RW_MODULES_RENDER_DRAWS_VISIBLE_H
#define RW_MODULES_RENDER_DRAWS_VISIBLE_H

#include "modules/render/draws/bins.h"
#include "modules/render/draws/culling.h"
#include "modules/render/retained/retained.h"

/* Zeroed at first, then kept from one frame to the next. Instances are numbered: the resting ones,
 * and from `first_fresh` those that are made anew in each frame. */
typedef struct rw_visible {
    rw_bins bins;
    uint32_t first_fresh;
    RW_ARRAY(rw_instance) fresh;
    RW_ARRAY(uint64_t) fresh_ranks;

    /* While these stay the same, so do the resting solids in the bins. */
    unsigned char sieve[sizeof(rw_sieve)];
    uint64_t resting_version;
    const rw_retained *retained;
} rw_visible;

/* False when memory runs out. */
bool rw_visible_find(rw_visible *visible, const rw_render_list *list, const rw_retained *retained,
                     const rw_view *view, const rw_shadows *shadows);

void rw_visible_free(rw_visible *visible, const rw_allocator *allocator);

static inline const rw_instance *rw_visible_instance(const rw_visible *visible, uint32_t number) {
    return number < visible->first_fresh ? &visible->retained->resting.instances.items[number]
                                         : &visible->fresh.items[number - visible->first_fresh];
}

static inline uint64_t rw_visible_rank(const rw_visible *visible, uint32_t number) {
    return number < visible->first_fresh
               ? visible->retained->resting.solids.items[number].rank
               : visible->fresh_ranks.items[number - visible->first_fresh];
}

#endif
