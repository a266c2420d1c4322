/* 2D physics: `body2d` and `collider2d`, on Box2D. */
#ifndef RW_MODULES_PHYSICS_BOX2D_PHYSICS2D_H
#define RW_MODULES_PHYSICS_BOX2D_PHYSICS2D_H

#include "rowan/engine.h"

extern const rw_plugin rw_physics2d_plugin;

#endif
