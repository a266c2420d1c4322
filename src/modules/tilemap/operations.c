/* The `tilemap` functions. A map that could not be loaded has been reported already, and is taken
 * for an empty one, so that its script runs on. */
#include "rowan/extend/operations.h"
#include "core/base/spelling.h"
#include "modules/tilemap/describe.h"
#include "rowan/node.h"

#include <string.h>

/* What a call is about. */
typedef struct subject {
    rw_level *level; /* NULL for a map with a fault */
    rw_placement placement;
    uint32_t layer;
    rw_place cell;
} subject;

static rw_status find_level(rw_call *call, subject *found) {
    rw_tilemaps *tilemaps = call->user;
    rw_node node = call->arguments[0].node;
    const rw_tilemap *tilemap = rw_node_get(call->world, node, tilemaps->tilemap);
    *found = (subject){0};
    if (!tilemap)
        return rw_call_fail(call, "node '%s' has no tilemap", rw_node_name(call->world, node));
    found->placement = rw_placement_of(call->world, node, tilemap);
    found->level = rw_level_of(tilemaps, node);
    return RW_OK;
}

/* `kind` is an rw_layer_kind, or -1 for any. Of layers with one name, the first that fits counts.
 */
static rw_status choose_layer(rw_call *call, int kind, subject *found) {
    static const char *const nouns[] = {"layer", "tile layer", "object layer"};
    const rw_tiled_map *map = found->level->map;
    const rw_value *given = call->arguments[1].value;
    bool is_named = given->kind == RW_VALUE_STRING;
    if (!is_named && given->kind != RW_VALUE_INT)
        return rw_call_fail(call, "'layer' must be a name or a whole number, not %s",
                            rw_value_kind_text(given));
    rw_speller speller = {.typed = is_named ? given->text : ""};
    for (found->layer = 0; found->layer < map->layer_count; found->layer++) {
        const rw_map_layer *layer = &map->layers[found->layer];
        if ((kind < 0 || (int)layer->kind == kind) &&
            (is_named ? strcmp(layer->name, given->text) == 0 : given->integer == found->layer + 1))
            return RW_OK;
    }
    if (!is_named)
        return rw_call_fail(call, "the map has no %s %lld", nouns[kind + 1],
                            (long long)given->integer);
    for (const rw_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (kind < 0 || (int)layer->kind == kind)
            rw_speller_offer(&speller, layer->name);
    }
    return rw_call_fail(call, "the map has no %s '%s'%s", nouns[kind + 1], given->text,
                        rw_speller_hint(&speller));
}

static rw_status find_layer(rw_call *call, int kind, subject *found) {
    rw_status status = find_level(call, found);
    return found->level ? choose_layer(call, kind, found) : status;
}

/* One past the farthest stands for all that are farther. */
static int32_t cell_number(const rw_slot *argument) {
    return (int32_t)rw_clamp(argument->number, -RW_FARTHEST_CELL - 1.0, RW_FARTHEST_CELL + 1.0);
}

static rw_status find_cell(rw_call *call, subject *found) {
    rw_status status = find_layer(call, RW_LAYER_TILES, found);
    found->cell = (rw_place){cell_number(&call->arguments[2]), cell_number(&call->arguments[3])};
    return status;
}

static rw_status get(rw_call *call) {
    subject found;
    rw_status status = find_cell(call, &found);
    bool has_map = status == RW_OK && found.level;
    call->result.number =
        has_map ? rw_level_cell(found.level, found.layer, found.cell) & RW_CELL_NUMBER : 0;
    return status;
}

static rw_status describe_cell(rw_call *call) {
    subject found;
    rw_status status = find_cell(call, &found);
    uint32_t cell =
        status == RW_OK && found.level ? rw_level_cell(found.level, found.layer, found.cell) : 0;
    call->result.value = NULL;
    if (cell == 0)
        return status;
    const rw_tiled_map *map = found.level->map;
    return rw_call_give(call, rw_describe_tile(call->arena, map, rw_tile_of_cell(map, cell)));
}

static rw_status read_new_cell(rw_call *call, const rw_tiled_map *map, uint32_t *cell) {
    double number = rw_call_has(call, 4) ? call->arguments[4].number : 0;
    const char *flips = rw_call_has(call, 5) ? call->arguments[5].text : "";
    *cell = 0;
    if (flips[strspn(flips, "xyd")])
        return rw_call_fail(call, "'flips' may hold x, y and d, but is '%s'", flips);
    if (number == 0)
        return RW_OK;
    if (number < 0 || number > RW_CELL_NUMBER ||
        !rw_tile_exists(rw_tile_of_cell(map, (uint32_t)number)))
        return rw_call_fail(call, "the map has no tile %.0f", number);
    *cell = (uint32_t)number | (strchr(flips, 'x') ? RW_CELL_FLIP_X : 0) |
            (strchr(flips, 'y') ? RW_CELL_FLIP_Y : 0) |
            (strchr(flips, 'd') ? RW_CELL_FLIP_DIAGONAL : 0);
    return RW_OK;
}

static rw_status set(rw_call *call) {
    static const rw_range endless = {{-RW_FARTHEST_CELL, -RW_FARTHEST_CELL},
                                     {RW_FARTHEST_CELL, RW_FARTHEST_CELL}};
    subject found;
    rw_status status = find_cell(call, &found);
    if (status != RW_OK || !found.level)
        return status;
    const rw_tiled_map *map = found.level->map;
    rw_range range = map->is_infinite ? endless : map->range;
    if (!rw_range_holds(range, found.cell))
        return rw_call_fail(call,
                            "the cell %.0f, %.0f is off the map, which runs from %d, %d to %d, %d",
                            call->arguments[2].number, call->arguments[3].number, range.low.x,
                            range.low.y, range.high.x, range.high.y);
    uint32_t cell;
    status = read_new_cell(call, map, &cell);
    if (status != RW_OK || cell == rw_level_cell(found.level, found.layer, found.cell))
        return status;
    status = rw_level_set_cell(found.level, found.layer, found.cell, cell);
    if (status == RW_OK)
        rw_ground_note_cell(call->user, found.level, found.layer, found.cell);
    return status == RW_LIMIT
               ? rw_call_fail(call, "more than %d cells have been changed", RW_MOST_CELLS)
               : status;
}

static rw_status objects(rw_call *call) {
    subject found;
    bool is_of_one_layer = rw_call_has(call, 1);
    rw_status status =
        is_of_one_layer ? find_layer(call, RW_LAYER_OBJECTS, &found) : find_level(call, &found);
    if (status != RW_OK)
        return status;
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    const rw_tiled_map *map = found.level ? found.level->map : NULL;
    for (uint32_t i = found.layer;
         map && i < (is_of_one_layer ? found.layer + 1 : map->layer_count); i++) {
        const rw_map_layer *layer = &map->layers[i];
        for (uint32_t j = 0; j < layer->object_count; j++) {
            if (!rw_value_append(list, NULL,
                                 rw_describe_object(call->arena, map, layer, &layer->objects[j],
                                                    &found.placement)))
                return RW_NO_MEMORY;
        }
    }
    return rw_call_give(call, list);
}

static rw_status set_visible(rw_call *call) {
    subject found;
    rw_status status = find_layer(call, -1, &found);
    if (status == RW_OK && found.level)
        found.level->layers[found.layer].is_visible = call->arguments[2].boolean;
    return status;
}

/* A map with a fault has no cells, and they are a pixel each. */
static const rw_level *level_or_blank(const subject *found) {
    static const rw_tiled_map blank_map = {.lattice.cell_size = {1, 1}};
    static const rw_level blank = {.map = &blank_map, .range.high = {-1, -1}};
    return found->level ? found->level : &blank;
}

static rw_status info(rw_call *call) {
    subject found;
    rw_status status = find_level(call, &found);
    if (status != RW_OK)
        return status;
    return rw_call_give(call,
                        rw_describe_level(call->arena, level_or_blank(&found), &found.placement));
}

static rw_status world_to_cell(rw_call *call) {
    subject found;
    rw_vec2 pixel;
    rw_status status = find_level(call, &found);
    if (status != RW_OK)
        return status;
    if (!rw_placement_pixel(&found.placement, call->arguments[1].vec3, &pixel))
        return rw_call_fail(call, "the map has been scaled to nothing");
    rw_vec2 cells = rw_lattice_cells(&level_or_blank(&found)->map->lattice, pixel);
    call->result.vec2 = (rw_vec2){floor(cells.x) + 0, floor(cells.y) + 0};
    return RW_OK;
}

static rw_status cell_to_world(rw_call *call) {
    subject found;
    rw_status status = find_level(call, &found);
    rw_vec2 middle = {call->arguments[1].vec2.x + 0.5, call->arguments[1].vec2.y + 0.5};
    if (status == RW_OK)
        call->result.vec3 = rw_placement_point(
            &found.placement, rw_lattice_point(&level_or_blank(&found)->map->lattice, middle));
    return status;
}

static const rw_operation operations[] = {
    {"tilemap.get(node: Node, layer: string|integer, x: integer, y: integer) -> integer", get,
     .doc = "The number that the map gives the tile in a cell: 0 for none, also off the map. Cells "
            "count from 0 at the top left, and layers from 1."},
    {"tilemap.set(node: Node, layer: string|integer, x: integer, y: integer, tile: integer?, "
     "flips: string?)",
     set,
     .doc =
         "Puts a tile in a cell of this node's map; 0 or nil empties it. `flips` holds any of `x`, "
         "`y` and `d`, the diagonal. Collision follows at once."},
    {"tilemap.tile(node: Node, layer: string|integer, x: integer, y: integer) -> table?",
     describe_cell,
     .doc = "What is in a cell: `tile`, `flips`, `tileset`, its `id` there, `type`, `properties` "
            "and `tileset_properties`."},
    {"tilemap.objects(node: Node, layer: string|integer?) -> table[]", objects,
     .doc = "The objects of a layer, or of all. Each has `id`, `name`, `type`, `layer`, `shape`, "
            "`visible`, `opacity` and `properties`; Tiled's `x`, `y`, `width`, `height` and "
            "`rotation`; and in "
            "the world its `size`, the `position` of its centre, and any `points`."},
    {"tilemap.info(node: Node) -> table", info,
     .doc = "The map's `columns` and `rows`, its `first` cell, its `size` and `cell_size` in the "
            "world, its `class`, `background` colour and `properties`, and its `layers`, each with "
            "`name`, `kind`, `class`, `visible` and `properties`."},
    {"tilemap.set_visible(node: Node, layer: string|integer, visible: boolean)", set_visible,
     .doc = "Shows or hides a layer. A hidden layer is still solid."},
    {"tilemap.world_to_cell(node: Node, position: vec3|Node) -> vec2", world_to_cell,
     .doc = "The cell under a position, which may be off the map."},
    {"tilemap.cell_to_world(node: Node, cell: vec2) -> vec3", cell_to_world,
     .doc = "The centre of a cell."},
};

rw_status rw_tilemaps_add_operations(rw_tilemaps *tilemaps) {
    return rw_engine_add_operations(tilemaps->engine, "Tile maps", operations, RW_COUNT(operations),
                                    tilemaps);
}
