/* The arithmetic that the engine uses inside, beyond the public functions. */
#ifndef RW_CORE_BASE_MATHS_H
#define RW_CORE_BASE_MATHS_H

#include "rowan/vector.h"

static inline bool rw_vec3_is_finite(rw_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline bool rw_vec3_equal(rw_vec3 a, rw_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Part by part, so a rotation differs from its negation. */
static inline bool rw_quat_equal(rw_quat a, rw_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline bool rw_transform_equal(const rw_transform *a, const rw_transform *b) {
    return rw_vec3_equal(a->position, b->position) && rw_quat_equal(a->rotation, b->rotation) &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->scale.z == b->scale.z;
}

static inline rw_vec3 rw_vec3_from_floats(rw_vec3f vector) {
    return (rw_vec3){vector.x, vector.y, vector.z};
}

/* The doubles that a person means by these floats: see rw_widen_float. */
rw_vec3 rw_vec3_widen(rw_vec3f vector);

static inline rw_vec3f rw_vec3_to_floats(rw_vec3 vector) {
    return (rw_vec3f){(float)vector.x, (float)vector.y, (float)vector.z};
}

rw_affine rw_affine_of_transform(const rw_transform *transform);

/* `outer` after `inner`. */
rw_affine rw_affine_compose(const rw_affine *outer, const rw_affine *inner);

bool rw_affine_is_mirror(const rw_affine *affine);

/* Whether it neither turns nor scales. */
static inline bool rw_affine_only_moves(const rw_affine *affine) {
    return affine->x_axis.x == 1 && affine->y_axis.y == 1 && affine->z_axis.z == 1 &&
           affine->x_axis.y == 0 && affine->x_axis.z == 0 && affine->y_axis.x == 0 &&
           affine->y_axis.z == 0 && affine->z_axis.x == 0 && affine->z_axis.y == 0;
}

bool rw_affine_inverse_vector(const rw_affine *affine, rw_vec3 vector, rw_vec3 *result);

/* Sets the rotation and scale of `fit` to the closest match for three axes, and returns how much
 * shear that loses: the largest cosine between two of them. `fit` comes in as a hint: its scale
 * says which axes are mirrored, and its rotation stands in where axes have no length. */
double rw_fit_axes(const rw_vec3 axes[3], rw_transform *fit);

#endif
