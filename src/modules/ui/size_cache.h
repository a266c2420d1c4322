/* Finds the rectangle of one widget without laying out the others again. It keeps what each has
 * measured, and a change makes only those above it measure anew. The result has the very bits of a
 * whole layout's. */
#ifndef RW_MODULES_UI_SIZE_CACHE_H
#define RW_MODULES_UI_SIZE_CACHE_H

#include "modules/ui/layout.h"

/* A stack is measured before its children stretch and placed afterwards, so it has two sums. */
typedef struct rw_cached_axis {
    double size; /* before it stretches */
    double room; /* that it takes of its parent */
    bool is_measured, has_room;
    rw_stacking earlier, placed_earlier; /* its parent's two sums, before it */

    rw_stacking contents, placed;
    uint32_t taken_in, placed_count; /* how many of its children are in each */
    bool has_stretched;              /* a child in `placed` has, to this size: */
    double placed_in;
} rw_cached_axis;

typedef struct rw_cached_widget {
    RW_ARRAY(uint32_t) children; /* the slots of the nearest widgets below it, in scene order */
    bool has_children;           /* that list is current */
    uint32_t parent, index;      /* in whose list it is, or 0; and where */
    bool is_visible;
    double scale, width; /* for which it was measured */
    rw_cached_axis axes[RW_AXES];
} rw_cached_widget;

/* Zeroed at first. */
typedef struct rw_size_cache {
    rw_watch *values, *structure;
    RW_ARRAY(rw_cached_widget *) widgets; /* by slot; NULL until one is measured */
    rw_vec2 screen;
    uint64_t asset_generation;
} rw_size_cache;

/* RW_NOT_FOUND if the widget takes no part. It may overwrite the layout's boxes. */
rw_status rw_size_cache_rect(rw_size_cache *cache, rw_layout *layout, rw_vec2 screen, rw_node node,
                             rw_rect *rect);

void rw_size_cache_free(rw_size_cache *cache, const rw_allocator *allocator);

#endif
