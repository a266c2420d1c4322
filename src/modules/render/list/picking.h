/* Finds what a pixel shows, with no GPU. */
#ifndef RW_MODULES_RENDER_LIST_PICKING_H
#define RW_MODULES_RENDER_LIST_PICKING_H

#include "rowan/extend/canvas.h"

struct rw_render_list;

typedef struct rw_pick {
    rw_node node; /* null if the pixel shows none */
    rw_vec3 point;
    double distance; /* along the pixel's ray */
} rw_pick;

/* The render list has been gathered, and the canvas painted and sorted. */
rw_status rw_pick_in_list(const struct rw_render_list *list, const rw_canvas *canvas, rw_vec2 pixel,
                          rw_pick *pick);

#endif
