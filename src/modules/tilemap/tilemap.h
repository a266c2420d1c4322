/* Tiled maps: `tilemap`, its drawing and its collision, and the `tilemap` functions. */
#ifndef RW_MODULES_TILEMAP_TILEMAP_H
#define RW_MODULES_TILEMAP_TILEMAP_H

#include "rowan/engine.h"

extern const rw_plugin rw_tilemap_plugin;

#endif
