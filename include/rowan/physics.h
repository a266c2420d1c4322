/* Bodies, colliders and the questions that can be asked of them, in 3D and in 2D. The two worlds
 * never meet. Touches are in touches.h. Part of librowan.
 *
 * In an engine without that world, each function gives RW_INVALID. A failure sets
 * rw_engine_last_error. */
#ifndef ROWAN_PHYSICS_H
#define ROWAN_PHYSICS_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_body_kind {
    RW_BODY_DYNAMIC,
    RW_BODY_KINEMATIC, /* follows its node, and pushes and carries others */
    RW_BODY_STATIC,
    RW_BODY_CHARACTER, /* goes by its `velocity`, and slides along what is in the way */
} rw_body_kind;

/* RW_BUILTIN_BODY and RW_BUILTIN_BODY2D. The second moves in XY, and turns about Z. */
typedef struct rw_body {
    rw_body_kind kind;
    bool gravity;
    bool grounded;                        /* of a character; each tick writes it */
    double mass;                          /* in 2D, 0 takes it from the colliders' densities */
    rw_vec3 velocity, angular_velocity;   /* in the world; each tick writes them back */
    rw_list lock_position, lock_rotation; /* of bools: one for each axis, or one for all */
    double max_slope;                     /* in degrees */
    double step_height;
} rw_body;

typedef enum rw_collider_kind {
    RW_COLLIDER_CUBOID,
    RW_COLLIDER_BALL,
    RW_COLLIDER_CAPSULE, /* along Y */
    RW_COLLIDER_MESH,    /* in 3D alone */
} rw_collider_kind;

/* RW_BUILTIN_COLLIDER and RW_BUILTIN_COLLIDER2D. RW_BUILTIN_TRIGGER has no struct. */
typedef struct rw_collider {
    rw_collider_kind kind;
    bool collidable;
    bool one_way; /* in 2D alone */
    rw_vec3 half_extents;
    double radius, height;
    double friction, restitution;
    double density;   /* in 2D alone */
    const char *mesh; /* in 3D alone; "" is that of the node's `mesh_renderer` */
} rw_collider;

/* The project's, in metres a second squared. The 2D world has its x and y. */
rw_vec3 rw_engine_gravity(const rw_engine *engine);

/* The node's `body`, or else its `body2d`, or NULL. It lives as rw_node_get's result does. */
const rw_body *rw_body_of(const rw_engine *engine, rw_node node);

/* Writes the velocity of that body. It and the next four give RW_NOT_FOUND if there is none. */
rw_status rw_body_set_velocity(rw_engine *engine, rw_node node, rw_vec3 velocity);

/* Pushes a dynamic body or a character during the next tick, at a point in the world or at its
 * centre of mass. Forces add up, and outlive any change to the body or its colliders. Called in
 * frame after frame, it pushes for the length of each. */
rw_status rw_body_apply_force(rw_engine *engine, rw_node node, rw_vec3 force, rw_vec3 point);
rw_status rw_body_apply_central_force(rw_engine *engine, rw_node node, rw_vec3 force);

/* The same, all at once. */
rw_status rw_body_apply_impulse(rw_engine *engine, rw_node node, rw_vec3 impulse, rw_vec3 point);
rw_status rw_body_apply_central_impulse(rw_engine *engine, rw_node node, rw_vec3 impulse);

/* What a ray or an overlap passes through, beside triggers. NULL is nothing more. */
typedef struct rw_ignored {
    uint32_t layers; /* a bit for each */
    rw_nodes nodes;  /* one that is a body's collider stands for the whole body */
} rw_ignored;

typedef struct rw_ray_hit {
    rw_node node; /* the body's, or else the collider's */
    rw_node collider;
    rw_vec3 point, normal; /* z is 0 in 2D */
    double distance;
} rw_ray_hit;

/* The first solid thing along a ray, which passes out of what it starts inside. `direction` may
 * have any length but 0. RW_NOT_FOUND if nothing is within `distance`. `hit` may be NULL. */
rw_status rw_raycast(rw_engine *engine, rw_vec3 origin, rw_vec3 direction, double distance,
                     const rw_ignored *ignored, rw_ray_hit *hit);
rw_status rw_raycast2d(rw_engine *engine, rw_vec2 origin, rw_vec2 direction, double distance,
                       const rw_ignored *ignored, rw_ray_hit *hit);

/* The solid things that reach into a ball or a circle, in the order of their indices. They live
 * until the next overlap. */
rw_status rw_overlap(rw_engine *engine, rw_vec3 centre, double radius, const rw_ignored *ignored,
                     rw_nodes *found);
rw_status rw_overlap2d(rw_engine *engine, rw_vec2 centre, double radius, const rw_ignored *ignored,
                       rw_nodes *found);

#ifdef __cplusplus
}
#endif

#endif
