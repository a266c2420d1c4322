/* The order in which a canvas's groups are drawn. */
#ifndef RW_MODULES_RENDER_DRAWS_LAYERING_H
#define RW_MODULES_RENDER_DRAWS_LAYERING_H

#include "rowan/extend/canvas.h"

/* Working room. Zeroed at first, then kept from one frame to the next. */
typedef struct rw_layering {
    RW_ARRAY(uint32_t) ranks; /* in scene order, by a node's index; all 0 between sorts */
    RW_ARRAY(uint32_t) ranked;
} rw_layering;

/* Sorts the groups as rw_canvas_begin_group says. False when memory runs out. */
bool rw_layering_sort(rw_layering *layering, rw_canvas *canvas);
void rw_layering_free(rw_layering *layering, const rw_allocator *allocator);

#endif
