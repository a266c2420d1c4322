/* What a physics library does for a simulation. Everything is in 3D and in the world's space; a
 * flat backend works in XY, turns about Z, and gives each object's z back as it got it.
 *
 * Every number that it is given is finite, and every size and mass is above zero. */
#ifndef RW_MODULES_PHYSICS_BACKEND_H
#define RW_MODULES_PHYSICS_BACKEND_H

#include "rowan/maths.h"

#include <math.h>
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
    RW_SOLID_MESH,    /* its triangles on a static or kinematic object, else their hull */
    RW_SOLID_HEIGHTS, /* as rowan/extend/geometry.h describes */
    RW_SOLID_CHUNK,   /* of a tile map, for a flat backend; never dynamic */
} rw_solid_kind;

/* A collider's geometry, at its final size. */
typedef struct rw_solid {
    rw_solid_kind kind;
    rw_vec3 half_extents; /* of a box; for a ball, a capsule and a mesh, of the box around it */
    double radius;
    double half_length; /* between a capsule's two centres; may be 0 */

    /* Vertices and pieces are scaled by `scale`. A height field's is its whole size. */
    rw_vec3 scale;
    rw_vec3 middle; /* of a mesh's bounds */
    const rw_vec3f *vertices;
    const uint32_t *indices;
    const float *heights;
    const struct rw_chunk_piece *pieces; /* they live only until the backend returns */
    uint32_t vertex_count, triangle_count, columns, rows, piece_count;
    uint64_t version; /* of the heights or the pieces */
} rw_solid;

typedef struct rw_surface {
    double friction, restitution;
    /* 1 or -1: solid only for what comes from that end of its Y. Else 0. Of a chunk, it holds only
     * for the pieces that say so. */
    int one_way;
} rw_surface;

/* One solid on one object. */
typedef struct rw_fixture rw_fixture;

typedef struct rw_fixture_def {
    const rw_solid *solid;
    rw_pose offset; /* within the object */
    rw_surface surface;
    void *user;
} rw_fixture_def;

enum {
    RW_CHANGED_SOLID = 1 << 0,
    RW_CHANGED_OFFSET = 1 << 1,
    RW_CHANGED_SURFACE = 1 << 2,
};

typedef enum rw_object_kind {
    RW_OBJECT_DYNAMIC,
    RW_OBJECT_KINEMATIC, /* moved by `steer`; it pushes and carries dynamic objects */
    RW_OBJECT_STATIC,    /* it has one fixture, and costs nothing in a step */
    RW_OBJECT_CHARACTER, /* moved by `place`; it stops dynamic objects */
    RW_OBJECT_SENSOR,    /* like a static one, but only queries find it */
} rw_object_kind;

typedef struct rw_object rw_object;

typedef struct rw_layer_filter {
    uint32_t layer_bit, collides_with;
} rw_layer_filter;

typedef struct rw_dynamics {
    double mass;
    rw_vec3 centre;  /* of mass, within the object */
    rw_vec3 inertia; /* about that, along the object's axes */
    bool has_gravity;
    bool lock_position[3], lock_rotation[3]; /* along and about the world's axes */
} rw_dynamics;

typedef struct rw_velocity {
    rw_vec3 linear, angular; /* of and about the centre of mass */
} rw_velocity;

typedef struct rw_hit {
    void *user; /* of the fixture that was hit */
    rw_vec3 point;
    rw_vec3 normal; /* out of that fixture, of length 1 */
    double depth; /* of an overlap; negative for a gap. For a sweep, above 0 if it starts inside */
    double fraction; /* of a sweep or a ray */
    bool one_way;
    bool is_on_top; /* of a one-way platform */
} rw_hit;

/* A question to the world. Layers mean nothing to it: `accepts` decides. */
typedef struct rw_probe {
    const rw_fixture *fixture; /* whose solid to use; NULL for a ball */
    double radius;             /* of the ball */
    rw_pose pose;              /* of the ball, or of the fixture's object */
    bool (*accepts)(void *context, void *user);
    /* For each fixture's nearest or deepest point at least, in a repeatable order. */
    void (*found)(void *context, const rw_hit *hit);
    void *context;
} rw_probe;

typedef struct rw_backend {
    bool is_flat;
    bool stops_fast_objects; /* otherwise the simulation sweeps them itself */
    double hardest_ratio;    /* it holds a body up on one that is this many times lighter */

    /* These three give NULL when memory runs out. A world is destroyed after its objects. */
    void *(*create)(rw_vec3 gravity);
    rw_object *(*add)(void *world, rw_object_kind kind, const rw_pose *pose,
                      rw_layer_filter filter);
    rw_fixture *(*attach)(void *world, rw_object *object, const rw_fixture_def *def);
    void (*destroy)(void *world);

    /* Each of these, and `attach`, wakes what it touches. An object goes with its fixtures. */
    void (*remove)(void *world, rw_object *object);
    void (*detach)(void *world, rw_fixture *fixture);
    void (*set_filter)(void *world, rw_object *object, rw_layer_filter filter);
    void (*place)(void *world, rw_object *object, const rw_pose *pose);
    /* `changes` holds RW_CHANGED_ bits. False, with nothing changed, when memory runs out. */
    bool (*update)(void *world, rw_fixture *fixture, const rw_fixture_def *def, unsigned changes);

    /* Due before the next step or query, once an object's fixtures or dynamics have changed. The
     * object stays where it is, and as fast. `dynamics` is NULL unless it is dynamic. */
    void (*commit)(void *world, rw_object *object, const rw_dynamics *dynamics);

    /* Moves an object that is not dynamic, and wakes nothing. A kinematic one is there only for
     * queries, until it is steered. */
    void (*preview)(void *world, rw_object *object, const rw_pose *pose);
    /* It goes from one pose to the other in the next step, and then stands still. */
    void (*steer)(void *world, rw_object *object, const rw_pose *from, const rw_pose *to,
                  double seconds);
    /* From now on, an object that is not dynamic does not stop the other, which may be NULL. */
    void (*pass_through)(rw_object *object, const rw_object *other);

    /* Of a dynamic object. The first wakes it too. A force lasts for one step, and wakes nothing.
     */
    void (*set_velocity)(rw_object *object, const rw_velocity *velocity);
    void (*wake)(rw_object *object);
    void (*apply_force)(rw_object *object, rw_vec3 force, rw_vec3 torque);
    /* False if it is asleep. */
    bool (*read)(const rw_object *object, rw_pose *pose, rw_velocity *velocity);

    /* Gives the user of a fixture that is too far from the rest for the library's numbers, or NULL.
     * `is_strained` says that a body is pressing on a much lighter one. */
    void *(*step)(void *world, double seconds, bool is_strained);

    /* Straight after a step: each pair of fixtures that has touched in it and has a dynamic object,
     * asleep or not, in a repeatable order. The hit's normal points toward `first`. */
    void (*contacts)(void *world, void (*found)(void *context, void *first, const rw_hit *second),
                     void *context);

    /* What lies within `margin` of the probe. */
    void (*overlap)(void *world, const rw_probe *probe, double margin);
    /* What the probe meets as it moves without turning. With a ball of radius 0 it is a ray, which
     * misses what it starts inside. */
    void (*sweep)(void *world, const rw_probe *probe, rw_vec3 motion);
} rw_backend;

/* How two surfaces meet, in any library. */

static inline double rw_mixed_friction(const rw_surface *first, const rw_surface *second) {
    return sqrt(first->friction * second->friction);
}

static inline double rw_mixed_restitution(const rw_surface *first, const rw_surface *second) {
    return fmax(first->restitution, second->restitution);
}

/* What rests on a surface is pressed into it anew in each step, and must not bounce from that.
 * Anything faster does. `pull` is the acceleration along the contact's normal. */
static inline double rw_least_bounce(double pull, double seconds) {
    return fmax(2 * fabs(pull) * seconds, 1e-4);
}

#ifdef __cplusplus
}
#endif

#endif
