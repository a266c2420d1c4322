/* Bodies, colliders, characters and touches, apart from any physics library. The 3D and the 2D
 * plugin each give it a backend and their components, and it does the rest alike for both. */
#ifndef RW_MODULES_PHYSICS_SIMULATION_H
#define RW_MODULES_PHYSICS_SIMULATION_H

#include "modules/physics/backend.h"
#include "rowan/component.h"
#include "rowan/engine.h"

typedef enum rw_body_kind {
    RW_BODY_DYNAMIC,
    RW_BODY_KINEMATIC,
    RW_BODY_STATIC,
    RW_BODY_CHARACTER,
} rw_body_kind;

/* The struct of `body` and of `body2d`. The flat one's properties name only some of it. */
typedef struct rw_body {
    int32_t kind;
    bool has_gravity, is_grounded;
    double mass;
    rw_velocity velocity;
    rw_list lock_position, lock_rotation; /* of bools: one for each axis, or one for all */
    double max_slope;                     /* in degrees */
    double step_height;
} rw_body;

/* The struct of `collider` and of `collider2d`. */
typedef struct rw_collider {
    int32_t kind; /* an rw_solid_kind */
    bool is_collidable, one_way;
    rw_vec3 half_extents;
    double radius, height;
    double friction, restitution, density;
    const char *mesh; /* NULL in 2D */
} rw_collider;

/* Past these a library's numbers are no longer sound, so schemas refuse them. */
#define RW_LARGEST_SOLID 1e7
#define RW_FASTEST_BODY 1e5
#define RW_HEAVIEST_BODY 1e12

typedef struct rw_simulation_def {
    const char *name;
    const rw_backend *backend;
    rw_component_def body, collider; /* without callbacks */
    /* A body's kind, given as a collider's, adds that body to a collider of this kind. Or NULL. */
    const char *kind_with_body;
    const struct rw_operation *queries; /* rows whose functions are the two below */
    size_t query_count;
} rw_simulation_def;

typedef struct rw_simulation rw_simulation;

/* For a plugin's setup: registers the components, `trigger`, the systems and the rows. */
rw_status rw_simulation_create(rw_engine *engine, const rw_simulation_def *def,
                               rw_simulation **simulation);
void rw_simulation_destroy(rw_simulation *simulation);

/* (origin, direction, distance, options?) and (centre, radius, options?), with vec2s if flat. */
struct rw_call;
rw_status rw_simulation_raycast(struct rw_call *call);
rw_status rw_simulation_overlap(struct rw_call *call);

#endif
