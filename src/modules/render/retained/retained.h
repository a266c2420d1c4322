/* The shapes and models of a world, kept from frame to frame and updated from watches.
 *
 * A node is *resting* at first, and then costs a frame nothing. One that changes is *moving*, and
 * is looked at in every frame, until it has stood still for a while. A model with a pose never
 * rests. */
#ifndef RW_MODULES_RENDER_RETAINED_RETAINED_H
#define RW_MODULES_RENDER_RETAINED_RETAINED_H

#include "modules/render/list/solids.h"
#include "modules/render/retained/resting.h"

typedef struct rw_moving_node {
    rw_solid_group *group; /* of its shape; NULL if it has none to show */
    rw_color color;
    rw_shape_form form;
    uint32_t slot : 31, has_model : 1;
} rw_moving_node;

enum {
    RW_RETAINED_WATCHES = 7,
};

/* Empty when zeroed. */
typedef struct rw_retained {
    rw_resting resting;
    RW_ARRAY(rw_moving_node) moving;
    uint32_t moving_shapes, moving_models;

    rw_watch *watches[RW_RETAINED_WATCHES];
    RW_ARRAY(uint32_t) states;  /* by slot; empty until every node has been looked at */
    RW_ARRAY(uint32_t) changed; /* slots that have been taken out, and are to be looked at */
    uint64_t asset_generation;
    bool has_lost_asset;
    uint32_t updates;
} rw_retained;

/* Takes in what has changed, and adds the models that are moving to the list. That has just been
 * started, and is always the same one. */
rw_status rw_retained_update(rw_retained *retained, rw_render_list *list);

/* An asset's memory is about to be freed. */
void rw_retained_forget(rw_retained *retained, const rw_arena *memory);

/* Before the list is freed. */
void rw_retained_free(rw_retained *retained, const rw_allocator *allocator);

#endif
