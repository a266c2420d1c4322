#include "modules/render/draws/culling.h"

_Static_assert(RW_MAX_CASCADES == 4 && RW_MESH_LEVELS == 5, "each fills the lanes of a vector");
_Static_assert(sizeof(rw_affine) >= offsetof(rw_affine, z_axis) + sizeof(rw_float4),
               "see rw_axis_at");

static void set_direction(rw_directions *directions, int lane, rw_vec3 direction) {
    const double parts[] = {direction.x, direction.y, direction.z};
    for (int i = 0; i < 3; i++) {
        directions->parts[i][lane] = (float)parts[i];
        directions->sizes[i][lane] = (float)fabs(parts[i]);
    }
}

/* A cascade's first three sides face along the light's axes, and the others against them. */
static void set_cascade(rw_sieve *sieve, int index, const rw_volume *casters, rw_vec3 eye) {
    for (int axis = 0; axis < 3; axis++) {
        double middle =
            rw_vec3_dot(rw_vec3_subtract(casters->origin, eye), casters->sides[axis].normal);
        sieve->cascade_low[axis][index] = (float)(middle - casters->sides[axis + 3].distance);
        sieve->cascade_high[axis][index] = (float)(middle + casters->sides[axis].distance);
        sieve->low[axis] = fminf(sieve->low[axis], sieve->cascade_low[axis][index]);
        sieve->high[axis] = fmaxf(sieve->high[axis], sieve->cascade_high[axis][index]);
        set_direction(&sieve->axes, axis, casters->sides[axis].normal);
    }
}

rw_sieve rw_sieve_of(const rw_view *view, const rw_shadows *shadows) {
    rw_sieve sieve = {.low = {INFINITY, INFINITY, INFINITY, (float)view->near},
                      .high = {-INFINITY, -INFINITY, -INFINITY, (float)view->far},
                      .cascade_low[0] = {NAN, NAN, NAN, NAN},
                      .origin = {view->position.x, view->position.y, view->position.z},
                      .forward = {view->forward.x, view->forward.y, view->forward.z},
                      .pixels_per_metre = (float)(view->screen.y / (2 * view->half_size.y)),
                      .is_orthographic = view->orthographic,
                      .all_cascades = (1U << shadows->count) - 1};
    rw_volume volume = rw_view_volume(view);
    for (int side = 0; side < 4; side++) {
        set_direction(&sieve.sides, side, volume.sides[side].normal);
        sieve.side_distances[side] = (float)volume.sides[side].distance;
    }
    set_direction(&sieve.axes, 3, view->forward);
    for (uint32_t i = 0; i < shadows->count; i++)
        set_cascade(&sieve, (int)i, &shadows->cascades[i].casters, view->position);
    return sieve;
}
