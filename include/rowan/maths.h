/* Vectors, rotations and transforms. Right-handed, +Y up, forward is -Z; metres and radians. */
#ifndef ROWAN_MATHS_H
#define ROWAN_MATHS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_vec2 {
    double x, y;
} rw_vec2;

typedef struct rw_vec3 {
    double x, y, z;
} rw_vec3;

typedef struct rw_vec4 {
    double x, y, z, w;
} rw_vec4;

typedef struct rw_vec3f {
    float x, y, z;
} rw_vec3f;

/* A rotation, of unit length. No turn is {0, 0, 0, 1}. */
typedef struct rw_quat {
    float x, y, z, w;
} rw_quat;

/* sRGB, with straight alpha. */
typedef struct rw_color {
    float r, g, b, a;
} rw_color;

/* Scales, then rotates, then moves. */
typedef struct rw_transform {
    rw_vec3 position;
    rw_quat rotation;
    rw_vec3f scale;
} rw_transform;

/* A full affine map, shear included: where the origin and the three axes end up. */
typedef struct rw_affine {
    rw_vec3 position;
    rw_vec3f x_axis, y_axis, z_axis;
} rw_affine;

/* From its lowest X and Y to its highest. Among pixels, `low` is the top left. */
typedef struct rw_rect {
    rw_vec2 low, high;
} rw_rect;

typedef struct rw_ray {
    rw_vec3 origin, direction;
} rw_ray;

/* At the origin, not turned, and at a scale of 1. */
rw_transform rw_identity_transform(void);

/* Euler angles (x, y, z) mean Rz * Ry * Rx. */
rw_quat rw_quat_from_euler(rw_vec3 radians);
rw_vec3 rw_quat_to_euler(rw_quat rotation);

/* The rotation `second` after `first`. */
rw_quat rw_quat_multiply(rw_quat second, rw_quat first);
rw_vec3 rw_quat_rotate(rw_quat rotation, rw_vec3 vector);

/* A turn about an axis of any length. An axis of zero gives no turn. */
rw_quat rw_quat_from_axis_angle(rw_vec3 axis, double radians);

/* The rotation that points -Z along `direction`, with +Y as near to `up` as it can be. */
rw_quat rw_quat_looking(rw_vec3 direction, rw_vec3 up);

/* Turns from one toward the other, the short way and at an even speed. */
rw_quat rw_quat_slerp(rw_quat from, rw_quat to, double share);

/* False if the four numbers are all zero, or not finite. */
bool rw_quat_normalize(rw_vec4 numbers, rw_quat *unit);

/* The opposite turn. */
static inline rw_quat rw_quat_inverse(rw_quat unit) {
    rw_quat result = {-unit.x, -unit.y, -unit.z, unit.w};
    return result;
}

/* The cosine of half the angle between them, or its negation. */
double rw_quat_dot(rw_quat a, rw_quat b);

/* Turns and scales, but does not move. */
rw_vec3 rw_affine_vector(const rw_affine *affine, rw_vec3 vector);

/* From the space that `affine` places to the one that it stands in. */
rw_vec3 rw_affine_point(const rw_affine *affine, rw_vec3 point);

/* The point that `affine` maps to `point`. False if an axis has no length. */
bool rw_affine_inverse_point(const rw_affine *affine, rw_vec3 point, rw_vec3 *result);

#ifdef __cplusplus
}
#endif

#endif
