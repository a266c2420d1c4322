/* 2D physics: `body2d` and `collider2d`, on Box2D. */
#ifndef RW_PLUGINS_PHYSICS2D_PHYSICS2D_H
#define RW_PLUGINS_PHYSICS2D_PHYSICS2D_H

#include "rowan/engine.h"

extern const rw_plugin rw_physics2d_plugin;

#endif
