#include "modules/render/draws/culling.h"

typedef struct candidate {
    const rw_affine *box;
    double margin; /* for an outline */
    double bound;  /* it reaches no further than this in any direction */
} candidate;

/* Most centres lie within a side, or so far beyond it that the box's shape does not matter. */
static inline bool touches(const rw_volume *volume, const candidate *own) {
    rw_vec3 offset = rw_vec3_subtract(own->box->position, volume->origin);
#pragma GCC unroll 6
    for (size_t i = 0; i < RW_COUNT(volume->sides); i++) {
        const rw_half_space *side = &volume->sides[i];
        double beyond = rw_vec3_dot(offset, side->normal) - side->distance - own->margin;
        if (beyond > 0 && (beyond > own->bound || beyond > rw_box_reach(own->box, side->normal)))
            return false;
    }
    return true;
}

rw_sighting rw_sift(const rw_sieve *sieve, const rw_drawable *drawable) {
    uint32_t cascade_count = drawable->casts_shadow ? sieve->shadows->count : 0;
    /* There is no telling where a vertex shader puts things. */
    if (drawable->resolved->vertex)
        return (rw_sighting){true, (1U << cascade_count) - 1};
    const rw_affine *box = &drawable->box;
    float sum =
        rw_sum_of_sizes(box->x_axis) + rw_sum_of_sizes(box->y_axis) + rw_sum_of_sizes(box->z_axis);
    candidate own = {box, RW_LONGEST_MITRE * drawable->resolved->outline_size, sum};
    rw_sighting sighting = {touches(&sieve->view, &own), 0};
    for (uint32_t i = 0; i < cascade_count; i++)
        sighting.cascades |= (uint32_t)touches(&sieve->shadows->cascades[i].casters, &own) << i;
    return sighting;
}
