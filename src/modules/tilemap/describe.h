/* A map's contents as the tables that scripts get. Each gives NULL when memory runs out. */
#ifndef RW_MODULES_TILEMAP_DESCRIBE_H
#define RW_MODULES_TILEMAP_DESCRIBE_H

#include "rowan/extend/arena.h"
#include "rowan/tilemap.h"

rw_value *rw_describe_tile(rw_arena *arena, const rw_tilemap_tile *tile);
rw_value *rw_describe_object(rw_arena *arena, const rw_tilemap_object *object);
rw_value *rw_describe_map(rw_arena *arena, const rw_tilemap_info *info);

#endif
