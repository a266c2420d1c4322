/* The arithmetic that the engine uses inside, beyond the public functions. */
#ifndef RW_CORE_BASE_MATHS_H
#define RW_CORE_BASE_MATHS_H

#include "rowan/maths.h"

#include <math.h>

#define RW_PI 3.14159265358979323846
#define RW_DEGREE (RW_PI / 180)

/* NaN gives `least`. */
static inline double rw_clamp(double number, double least, double most) {
    return fmin(fmax(number, least), most);
}

static inline rw_vec3 rw_vec3_add(rw_vec3 a, rw_vec3 b) {
    return (rw_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline rw_vec3 rw_vec3_subtract(rw_vec3 a, rw_vec3 b) {
    return (rw_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline rw_vec3 rw_vec3_times(rw_vec3 vector, double factor) {
    return (rw_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline rw_vec3 rw_vec3_add_times(rw_vec3 base, rw_vec3 direction, double amount) {
    return rw_vec3_add(base, rw_vec3_times(direction, amount));
}

static inline rw_vec3 rw_vec3_lerp(rw_vec3 from, rw_vec3 to, double share) {
    return rw_vec3_add(from, rw_vec3_times(rw_vec3_subtract(to, from), share));
}

static inline double rw_vec3_dot(rw_vec3 a, rw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rw_vec3 rw_vec3_cross(rw_vec3 a, rw_vec3 b) {
    return (rw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double rw_vec3_length(rw_vec3 vector) {
    return sqrt(rw_vec3_dot(vector, vector));
}

/* Zero stays zero. */
static inline rw_vec3 rw_vec3_normalized(rw_vec3 vector) {
    double length = rw_vec3_length(vector);
    return length > 0 ? (rw_vec3){vector.x / length, vector.y / length, vector.z / length} : vector;
}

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

static inline rw_quat rw_quat_inverse(rw_quat unit) {
    return (rw_quat){-unit.x, -unit.y, -unit.z, unit.w};
}

/* False if the four numbers are all zero, or not finite. */
bool rw_quat_normalize(rw_vec4 numbers, rw_quat *unit);

/* The rotation that points -Z along `direction`, with +Y as near to `up` as it can be. */
rw_quat rw_quat_looking(rw_vec3 direction, rw_vec3 up);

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

/* Turns and scales, but does not move. */
rw_vec3 rw_affine_vector(const rw_affine *affine, rw_vec3 vector);
bool rw_affine_inverse_vector(const rw_affine *affine, rw_vec3 vector, rw_vec3 *result);

/* Sets the rotation and scale of `fit` to the closest match for three axes, and returns how much
 * shear that loses: the largest cosine between two of them. `fit` comes in as a hint: its scale
 * says which axes are mirrored, and its rotation stands in where axes have no length. */
double rw_fit_axes(const rw_vec3 axes[3], rw_transform *fit);

#endif
