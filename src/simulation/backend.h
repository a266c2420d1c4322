/* What a physics library does for a simulation. Everything is in 3D and in the world's space; a
 * flat backend works in XY, turns about Z, and gives each object's z back as it got it.
 *
 * Every number that it is given is finite, and every size and mass is above zero. */
#ifndef RW_SIMULATION_BACKEND_H
#define RW_SIMULATION_BACKEND_H

#include "rowan/maths.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_pose {
    rw_vec3 position;
    rw_quat rotation;
} rw_pose;

typedef enum rw_solid_kind {
    RW_SOLID_BOX,
    RW_SOLID_BALL,
    RW_SOLID_CAPSULE, /* along Y */
    RW_SOLID_MESH,    /* its triangles on an object that is fixed or steered, else their hull */
    RW_SOLID_HEIGHTS, /* as runtime/geometry.h describes */
    /* The two kinds of piece of runtime/patchwork.h, for a flat backend. Neither is ever dynamic.
     */
    RW_SOLID_POLYGON,
    RW_SOLID_EDGE,
} rw_solid_kind;

/* One collider, at its final size. */
typedef struct rw_solid {
    rw_solid_kind kind;
    rw_pose offset;       /* within the object */
    rw_vec3 half_extents; /* of a box; for the other kinds, of the box around them */
    double radius;
    double half_length; /* between a capsule's two centres; may be 0 */

    /* A mesh's vertices are scaled by `scale`. A height field's `scale` is its whole size. */
    rw_vec3 scale;
    const rw_vec3f *vertices;
    const uint32_t *indices;
    const float *heights;
    uint32_t vertex_count, triangle_count, columns, rows;

    rw_vec2 corners[4]; /* of a polygon or an edge, within the object */

    double friction, restitution; /* two combine as their geometric mean, and as the larger */
    double density;
    bool one_way; /* solid only for what comes from its +Y */
} rw_solid;

typedef enum rw_object_kind {
    RW_OBJECT_DYNAMIC,
    RW_OBJECT_STEERED, /* moved by `steer`; it pushes and carries dynamic objects */
    RW_OBJECT_WALKER,  /* the same, but it is a probe too, and so convex */
    RW_OBJECT_FIXED,   /* it costs nothing in a step */
    RW_OBJECT_SENSOR,  /* only queries find it, and it costs nothing in a step */
} rw_object_kind;

typedef struct rw_object_def {
    rw_object_kind kind;
    const rw_solid *solids; /* a dynamic object may have none */
    size_t solid_count;
    rw_pose pose;
    uint32_t layer_bit, collides_with;
    void *user;

    /* Of a dynamic one. */
    double mass; /* 0 to take it from the densities */
    bool has_gravity;
    bool lock_position[3], lock_rotation[3]; /* along and about the world's axes */
} rw_object_def;

typedef struct rw_object rw_object;

typedef struct rw_velocity {
    rw_vec3 linear, angular; /* of and about the centre of mass */
} rw_velocity;

typedef struct rw_hit {
    void *user; /* of the object that was hit */
    rw_vec3 point;
    rw_vec3 normal; /* out of that object, of length 1 */
    double depth; /* of an overlap; negative for a gap. For a sweep, above 0 if it starts inside */
    double fraction; /* of a sweep or a ray */
    bool one_way;
} rw_hit;

/* A question to the world. Layers mean nothing to it: `accepts` decides. */
typedef struct rw_probe {
    const rw_object *object; /* whose solids to use, and never to hit; NULL for a ball */
    double radius;           /* of the ball */
    rw_pose pose;
    bool (*accepts)(void *context, void *user);
    /* For each object's nearest or deepest point at least, in a repeatable order. */
    void (*found)(void *context, const rw_hit *hit);
    void *context;
} rw_probe;

typedef struct rw_backend {
    bool is_flat;
    bool stops_fast_objects; /* otherwise the simulation sweeps them itself */

    /* These two give NULL when memory runs out. A world is destroyed after its objects. */
    void *(*create)(rw_vec3 gravity);
    rw_object *(*add)(void *world, const rw_object_def *def);
    void (*destroy)(void *world);

    /* These two wake whatever rests on the object. */
    void (*remove)(void *world, rw_object *object);
    void (*place)(void *world, rw_object *object, const rw_pose *pose);

    /* It reaches the pose in the next step, and then stands still. */
    void (*steer)(void *world, rw_object *object, const rw_pose *pose, double seconds);

    void (*set_velocity)(rw_object *object, const rw_velocity *velocity);
    /* At a point in the world, or with NULL at the centre of mass. A force lasts for one step. */
    void (*push)(rw_object *object, rw_vec3 amount, const rw_vec3 *point, bool is_impulse);
    /* False if it is asleep. */
    bool (*read)(const rw_object *object, rw_pose *pose, rw_velocity *velocity);
    double (*mass)(const rw_object *object);

    void (*step)(void *world, double seconds);

    /* Straight after a step: each pair that has touched in it and has a dynamic object, asleep or
     * not, in a repeatable order. The hit's normal points toward `first`. */
    void (*contacts)(void *world, void (*found)(void *context, void *first, const rw_hit *second),
                     void *context);

    /* What lies within `margin` of the probe. */
    void (*overlap)(void *world, const rw_probe *probe, double margin);
    /* What the probe meets as it moves without turning. With a ball of radius 0 it is a ray, which
     * misses what it starts inside. */
    void (*sweep)(void *world, const rw_probe *probe, rw_vec3 motion);
} rw_backend;

#ifdef __cplusplus
}
#endif

#endif
