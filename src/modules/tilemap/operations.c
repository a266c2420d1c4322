/* The script rows of tile maps. */
#include "rowan/extend/operations.h"
#include "modules/tilemap/describe.h"
#include "modules/tilemap/state.h"

#include <string.h>

static int32_t whole(double number) {
    return (int32_t)rw_clamp(number, INT32_MIN, INT32_MAX);
}

/* The second argument, by its name or its number. */
static rw_status read_layer(rw_call *call, rw_layer_kind kind, int *layer) {
    const rw_value *given = call->arguments[1].value;
    if (given->kind == RW_VALUE_STRING)
        return rw_tilemap_find_layer(call->engine, rw_call_self(call), kind, given->text, layer);
    if (given->kind != RW_VALUE_INT)
        return rw_call_fail(call, "'layer' must be a name or a whole number, not %s",
                            rw_value_kind_text(given));
    *layer = whole((double)given->integer);
    return RW_OK;
}

static rw_status get(rw_call *call) {
    int layer = 0;
    rw_tilemap_cell cell = {0};
    rw_status status = read_layer(call, RW_LAYER_TILES, &layer);
    if (status == RW_OK)
        status = rw_tilemap_get(call->engine, rw_call_self(call), layer,
                                whole(call->arguments[2].number), whole(call->arguments[3].number),
                                &cell);
    call->result.number = cell.tile;
    return status;
}

static rw_status describe_cell(rw_call *call) {
    int layer = 0;
    rw_tilemap_tile tile;
    rw_status status = read_layer(call, RW_LAYER_TILES, &layer);
    if (status == RW_OK)
        status = rw_tilemap_get_tile(call->engine, rw_call_self(call), layer,
                                     whole(call->arguments[2].number),
                                     whole(call->arguments[3].number), &tile);
    if (status != RW_OK)
        return status;
    return tile.cell.tile ? rw_call_give(call, rw_describe_tile(call->arena, &tile))
                          : rw_call_return_nil(call);
}

static rw_status set(rw_call *call) {
    double number = rw_call_number(call, 4, 0);
    const char *flips = rw_call_has(call, 5) ? call->arguments[5].text : "";
    if (flips[strspn(flips, "xyd")])
        return rw_call_fail(call, "'flips' may hold x, y and d, but is '%s'", flips);
    if (number < 0 || number > UINT32_MAX)
        return rw_call_fail(call, "the map has no tile %.0f", number);
    rw_tilemap_cell cell = {(uint32_t)number, strchr(flips, 'x'), strchr(flips, 'y'),
                            strchr(flips, 'd')};
    int layer = 0;
    rw_status status = read_layer(call, RW_LAYER_TILES, &layer);
    return status == RW_OK ? rw_tilemap_set(call->engine, rw_call_self(call), layer,
                                            whole(call->arguments[2].number),
                                            whole(call->arguments[3].number), cell)
                           : status;
}

static rw_status objects(rw_call *call) {
    int layer = 0;
    const rw_tilemap_object *found = NULL;
    uint32_t count = 0;
    rw_status status = rw_call_has(call, 1) ? read_layer(call, RW_LAYER_OBJECTS, &layer) : RW_OK;
    if (status == RW_OK && rw_call_has(call, 1) && layer == 0)
        return rw_call_fail(call, "the map has no object layer 0");
    if (status == RW_OK)
        status = rw_tilemap_objects(call->engine, rw_call_self(call), layer, &found, &count);
    if (status != RW_OK)
        return status;
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < count; i++) {
        if (!rw_value_append(list, NULL, rw_describe_object(call->arena, &found[i])))
            return RW_NO_MEMORY;
    }
    return rw_call_give(call, list);
}

static rw_status set_visible(rw_call *call) {
    int layer = 0;
    rw_status status = read_layer(call, RW_LAYER_ANY, &layer);
    return status == RW_OK ? rw_tilemap_set_visible(call->engine, rw_call_self(call), layer,
                                                    call->arguments[2].boolean)
                           : status;
}

static rw_status info(rw_call *call) {
    rw_tilemap_info found;
    rw_status status = rw_tilemap_get_info(call->engine, rw_call_self(call), &found);
    return status == RW_OK ? rw_call_give(call, rw_describe_map(call->arena, &found)) : status;
}

RW_GLUE(world_to_cell, rw_tilemap_world_to_cell(call->engine, rw_call_self(call),
                                                call->arguments[1].vec3, &call->result.vec2))
RW_GLUE(cell_to_world, rw_tilemap_cell_to_world(call->engine, rw_call_self(call),
                                                call->arguments[1].vec2, &call->result.vec3))

static const rw_operation operations[] = {
    {"tilemap.get(node: Node, layer: string|integer, x: integer, y: integer) -> integer", get,
     .c = "rw_tilemap_get",
     .doc = "The number that the map gives the tile in a cell: 0 for none, also off the map. Cells "
            "count from 0 at the top left, and layers from 1."},
    {"tilemap.set(node: Node, layer: string|integer, x: integer, y: integer, tile: integer?, "
     "flips: string?)",
     set, .c = "rw_tilemap_set",
     .doc =
         "Puts a tile in a cell of this node's map; 0 or nil empties it. `flips` holds any of `x`, "
         "`y` and `d`, the diagonal. Collision follows at once."},
    {"tilemap.tile(node: Node, layer: string|integer, x: integer, y: integer) -> table?",
     describe_cell, .c = "rw_tilemap_get_tile",
     .doc = "What is in a cell: `tile`, `flips`, `tileset`, its `id` there, `type`, `properties` "
            "and `tileset_properties`."},
    {"tilemap.objects(node: Node, layer: string|integer?) -> table[]", objects,
     .c = "rw_tilemap_objects",
     .doc = "The objects of a layer, or of all. Each has `id`, `name`, `type`, `layer`, `shape`, "
            "`visible`, `opacity` and `properties`; Tiled's `x`, `y`, `width`, `height` and "
            "`rotation`; and in "
            "the world its `size`, the `position` of its centre, and any `points`."},
    {"tilemap.info(node: Node) -> table", info, .c = "rw_tilemap_get_info",
     .doc = "The map's `columns` and `rows`, its `first` cell, its `size` and `cell_size` in the "
            "world, its `class`, `background` colour and `properties`, and its `layers`, each with "
            "`name`, `kind`, `class`, `visible` and `properties`."},
    {"tilemap.set_visible(node: Node, layer: string|integer, visible: boolean)", set_visible,
     .c = "rw_tilemap_set_visible",
     .doc = "Shows or hides a layer. A hidden layer is still solid."},
    {"tilemap.world_to_cell(node: Node, position: vec3|Node) -> vec2", world_to_cell,
     .c = "rw_tilemap_world_to_cell",
     .doc = "The cell under a position, which may be off the map."},
    {"tilemap.cell_to_world(node: Node, cell: vec2) -> vec3", cell_to_world,
     .c = "rw_tilemap_cell_to_world", .doc = "The centre of a cell."},
};

rw_status rw_tilemaps_add_operations(rw_tilemaps *tilemaps) {
    return rw_api_add(tilemaps->engine, "Tile maps", operations, RW_COUNT(operations), NULL);
}
