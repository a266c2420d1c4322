/* What a view without a camera has to frame. It is kept for runs of slots, in a binary tree, so
 * that a change costs one run and its way to the top. */
#ifndef RW_MODULES_RENDER_SCENE_HULL_H
#define RW_MODULES_RENDER_SCENE_HULL_H

#include "modules/render/framing.h"
#include "modules/render/list/render_list.h"

/* Of the boxes of some slots. */
typedef struct rw_hull {
    double reaches[6]; /* along the normals of a framing's sides */
    rw_vec3 first;     /* the centre of one, near which the result is exact */
    bool has_boxes, has_solids, is_stale;
} rw_hull;

/* Zeroed at first. */
typedef struct rw_scene_hull {
    RW_ARRAY(rw_watch *) watches;
    RW_ARRAY(rw_hull) tree; /* item 1 is the top, and the second half has the runs; or empty */
    rw_framing start;       /* whose sides those are for */
    uint64_t asset_generation;
} rw_scene_hull;

/* `list` is working room. */
rw_status rw_scene_hull_view(rw_scene_hull *hull, rw_render_list *list, rw_vec2 screen,
                             rw_view *view);

void rw_scene_hull_free(rw_scene_hull *hull, const rw_allocator *allocator);

#endif
