/* The view of a scene that has no camera: the nearest one that shows every box it is given.
 * A box is the cube from -1 to 1 under an affine map. */
#ifndef RW_MODULES_RENDER_FRAMING_H
#define RW_MODULES_RENDER_FRAMING_H

#include "rowan/extend/view.h"

typedef struct rw_framing {
    rw_view view;
    rw_volume hull; /* the sides of the view, pushed out to hold the boxes */
    bool has_boxes;
} rw_framing;

/* A flat scene is seen from +Z without perspective, and any other from the direction (1, 1, 1). */
rw_framing rw_framing_start(rw_vec2 screen, bool is_flat);
/* What it is to show reaches so far along the normals of its sides, and lies around `inside`. */
void rw_framing_enclose(rw_framing *framing, const double reaches[6], rw_vec3 inside);
rw_view rw_framing_view(const rw_framing *framing);

#endif
