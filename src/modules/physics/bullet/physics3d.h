/* 3D physics: `body` and `collider`, on Bullet in doubles. */
#ifndef RW_MODULES_PHYSICS_BULLET_PHYSICS3D_H
#define RW_MODULES_PHYSICS_BULLET_PHYSICS3D_H

#include "rowan/engine.h"

extern const rw_plugin rw_physics3d_plugin;

#endif
