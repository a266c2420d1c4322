/* Fits the sun's shadow map to a view, as cascades: tiles of one map that each cover a range of
 * depths, so that near shadows get the finest texels. */
#ifndef RW_MODULES_RENDER_DRAWS_SHADOWS_H
#define RW_MODULES_RENDER_DRAWS_SHADOWS_H

#include "modules/render/retained/retained.h"

enum {
    RW_MAX_CASCADES = 4,
};

typedef struct rw_cascade {
    rw_vec3 centre;
    rw_matrix matrix;  /* to the cube from -1 to 1, from offsets from the view's position */
    rw_volume casters; /* open toward the sun */
    double texel;      /* metres */
    double fade, end;  /* between these depths it gives way to the next */
} rw_cascade;

/* Zeroed at first, then kept from one frame of a view to the next. */
typedef struct rw_shadows {
    rw_cascade cascades[RW_MAX_CASCADES];
    uint32_t count;
    int map_size, tiles_across;
} rw_shadows;

/* `sun` is the way that the light travels: of unit length, or zero for no shadows.
 * A cascade's size does not depend on the view's pose, and it moves by whole texels from where it
 * last was, so the edges of shadows stand still while the view moves. */
void rw_shadows_fit(rw_shadows *shadows, const rw_render_list *list, const rw_retained *retained,
                    const rw_view *view, rw_vec3 sun);

#endif
