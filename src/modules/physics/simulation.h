/* Bodies, colliders, characters and touches, apart from any physics library. The 3D and the 2D
 * plugin each give it a backend and their components, and it does the rest alike for both. */
#ifndef RW_MODULES_PHYSICS_SIMULATION_H
#define RW_MODULES_PHYSICS_SIMULATION_H

#include "modules/physics/backend.h"
#include "modules/physics/limits.h"
#include "rowan/physics.h"

typedef struct rw_simulation_def {
    const char *name;
    const rw_backend *backend;
    rw_component_def body, collider; /* without callbacks */
    /* A body's kind, given as a collider's, adds that body to a collider of this kind. Or NULL. */
    const char *kind_with_body;
} rw_simulation_def;

typedef struct rw_simulation rw_simulation;

/* For a plugin's setup: registers the components, `trigger`, the systems and the rows. */
rw_status rw_simulation_create(rw_engine *engine, const rw_simulation_def *def,
                               rw_simulation **simulation);

/* For a plugin whose state is that pointer. */
void rw_simulation_teardown(rw_engine *engine, void *state);

#endif
