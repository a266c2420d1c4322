/* Maps from Tiled. Cells count from 0 at the top left, and layers from 1. A map that could not be
 * loaded has been reported, and is taken for an empty one. Part of librowan.
 *
 * Each function gives RW_NOT_FOUND if the node has no `tilemap` or the map no such layer, and
 * RW_INVALID in an engine without the module. rw_engine_last_error says more, and how long results
 * live. Each `properties` is a table, or NULL, and no string is NULL. */
#ifndef ROWAN_TILEMAP_H
#define ROWAN_TILEMAP_H

#include "rowan/builtins.h"
#include "rowan/drawing.h"

#ifdef __cplusplus
extern "C" {
#endif

/* RW_BUILTIN_TILEMAP */
typedef struct rw_tilemap {
    const char *map;
    double pixels_per_unit;
    int64_t order;
    rw_filter filter;
    bool collision, parallax;
    double friction, restitution;
} rw_tilemap;

typedef enum rw_layer_kind {
    RW_LAYER_TILES,
    RW_LAYER_OBJECTS,
    RW_LAYER_IMAGE,
    RW_LAYER_ANY,
} rw_layer_kind;

/* The first layer of that kind with that name. */
rw_status rw_tilemap_find_layer(rw_engine *engine, rw_node node, rw_layer_kind kind,
                                const char *name, int *layer);

/* A hidden layer is still solid. */
rw_status rw_tilemap_set_visible(rw_engine *engine, rw_node node, int layer, bool visible);

typedef struct rw_tilemap_cell {
    uint32_t tile; /* the number that the map gives it; 0 for none */
    bool flip_x, flip_y, flip_diagonal;
} rw_tilemap_cell;

/* A cell off the map is empty. */
rw_status rw_tilemap_get(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                         rw_tilemap_cell *cell);

/* Changes this node's map alone. Collision follows at once. */
rw_status rw_tilemap_set(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                         rw_tilemap_cell cell);

typedef struct rw_tilemap_tile {
    rw_tilemap_cell cell;
    const char *tileset, *type;
    uint32_t id; /* within the tileset */
    const rw_value *properties, *tileset_properties;
} rw_tilemap_tile;

/* What is in a cell. For an empty one, all is zero. */
rw_status rw_tilemap_get_tile(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                              rw_tilemap_tile *tile);

typedef enum rw_object_shape {
    RW_OBJECT_RECTANGLE,
    RW_OBJECT_ELLIPSE,
    RW_OBJECT_CAPSULE,
    RW_OBJECT_POINT,
    RW_OBJECT_POLYGON,
    RW_OBJECT_POLYLINE,
    RW_OBJECT_TEXT,
    RW_OBJECT_TILE,
} rw_object_shape;

typedef struct rw_tilemap_object {
    int64_t id;
    const char *name, *type, *layer;
    rw_object_shape shape;
    bool visible;
    double opacity;
    const rw_value *properties;
    const char *text;     /* of a text; else NULL */
    rw_tilemap_cell cell; /* of a tile */

    /* As Tiled has them: in pixels and degrees. */
    rw_vec2 tiled_position, tiled_size;
    double tiled_rotation;

    /* In the world. */
    rw_vec3 position; /* of its centre */
    rw_vec2 size;
    const rw_vec3 *points; /* of a polygon or a polyline; else NULL */
    uint32_t point_count;
} rw_tilemap_object;

/* Those of one layer, or for 0 of all. */
rw_status rw_tilemap_objects(rw_engine *engine, rw_node node, int layer,
                             const rw_tilemap_object **objects, uint32_t *count);

typedef struct rw_tilemap_layer {
    const char *name, *type;
    rw_layer_kind kind;
    bool visible;
    const rw_value *properties;
} rw_tilemap_layer;

typedef struct rw_tilemap_info {
    int32_t first_x, first_y, columns, rows;
    rw_vec2 size, cell_size; /* in the world */
    rw_color background;
    const char *type;
    const rw_value *properties;
    const rw_tilemap_layer *layers;
    uint32_t layer_count;
} rw_tilemap_info;

/* The map as a whole, with its layers. */
rw_status rw_tilemap_get_info(rw_engine *engine, rw_node node, rw_tilemap_info *info);

/* The cell under a position, in whole numbers, which may be off the map. RW_SINGULAR if the map has
 * been scaled to nothing. */
rw_status rw_tilemap_world_to_cell(rw_engine *engine, rw_node node, rw_vec3 position,
                                   rw_vec2 *cell);

/* The centre of a cell. */
rw_status rw_tilemap_cell_to_world(rw_engine *engine, rw_node node, rw_vec2 cell,
                                   rw_vec3 *position);

#ifdef __cplusplus
}
#endif

#endif
