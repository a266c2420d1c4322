/* Exact geometry of 2D colliders, in doubles. Box2D's own queries are good to about a centimetre,
 * which is more than the gap that a character keeps. */
#ifndef RW_MODULES_PHYSICS_BOX2D_OUTLINE_H
#define RW_MODULES_PHYSICS_BOX2D_OUTLINE_H

#include "modules/physics/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A pose as seen along Z. One that shows its back is mirrored in its own X. */
typedef struct rw_flat_pose {
    rw_vec2 position;
    double angle;
    bool is_mirrored;
} rw_flat_pose;

typedef enum rw_outline_form {
    RW_OUTLINE_ROUNDED, /* what is within `radius` of a rectangle: a rect, capsule, circle or point
                         */
    RW_OUTLINE_POLYGON,
    RW_OUTLINE_EDGE, /* a rectangle of no height, whose `up` is its outside */
} rw_outline_form;

typedef struct rw_outline {
    rw_vec2 centre;
    rw_vec2 up; /* its Y, of length 1 */
    rw_vec2 half_extents;
    double radius;
    rw_outline_form form;
    rw_vec2 corners[4]; /* of the last two forms, from the centre, in either order */
} rw_outline;

rw_flat_pose rw_flat_pose_of(const rw_pose *pose);
rw_vec2 rw_flat_pose_point(const rw_flat_pose *pose, rw_vec2 point);

/* These two are within the object. The second is of one piece of a chunk, and false if that is too
 * large or has no length. The `up` of what is one-way points to its solid side. */
rw_outline rw_outline_of(const rw_fixture_def *def);
bool rw_outline_of_chunk(const rw_fixture_def *def, uint32_t index, rw_outline *outline,
                         bool *one_way);
rw_outline rw_outline_placed(const rw_outline *outline, const rw_flat_pose *pose);

void rw_outline_bounds(const rw_outline *outline, rw_vec2 *low, rw_vec2 *high);
/* Whether a normal out of a one-way platform is one of its top. */
bool rw_outline_is_top(const rw_outline *platform, rw_vec3 normal);

/* The point, normal and depth where `probe` is nearest to `other`, or deepest in it. */
rw_hit rw_outline_meet(const rw_outline *probe, const rw_outline *other);
/* The same with the fraction, where a moving probe first touches. False if it never does. */
bool rw_outline_sweep(const rw_outline *probe, rw_vec2 motion, const rw_outline *other,
                      rw_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
