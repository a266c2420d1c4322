/* Terrain: `terrain` and `terrain_binding`, the height query, and recovery. */
#ifndef RW_MODULES_TERRAIN_TERRAIN_H
#define RW_MODULES_TERRAIN_TERRAIN_H

#include "rowan/engine.h"

extern const rw_plugin rw_terrain_plugin;

#endif
