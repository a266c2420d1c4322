/* The script rows of physics. */
#ifndef RW_MODULES_PHYSICS_OPERATIONS_H
#define RW_MODULES_PHYSICS_OPERATIONS_H

#include "rowan/engine.h"

/* Those of forces serve both worlds, and so come with the first. */
rw_status rw_physics_add_operations(rw_engine *engine, bool is_flat, bool is_first);

#endif
