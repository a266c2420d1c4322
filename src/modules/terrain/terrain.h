/* Terrain: `terrain` and `terrain_binding`, the height query, and recovery. */
#ifndef RW_PLUGINS_TERRAIN_TERRAIN_H
#define RW_PLUGINS_TERRAIN_TERRAIN_H

#include "rowan/engine.h"

extern const rw_plugin rw_terrain_plugin;

#endif
