/* A map's contents as the tables that scripts get. Each gives NULL when memory runs out. */
#ifndef RW_MODULES_TILEMAP_DESCRIBE_H
#define RW_MODULES_TILEMAP_DESCRIBE_H

#include "modules/tilemap/state.h"

rw_value *rw_describe_level(rw_arena *arena, const rw_level *level, const rw_placement *placement);
rw_value *rw_describe_object(rw_arena *arena, const rw_tiled_map *map, const rw_map_layer *layer,
                             const rw_map_object *object, const rw_placement *placement);
rw_value *rw_describe_tile(rw_arena *arena, const rw_tiled_map *map, rw_tile_ref tile);

#endif
