/* What a game asks of a node's map, and changes in it. */
#include "core/base/spelling.h"
#include "modules/tilemap/state.h"
#include "modules/tilemap/tilemap.h"
#include "rowan/extend/changes.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"
#include "rowan/node.h"

static const char *const layer_nouns[] = {"tile layer", "object layer", "image layer", "layer"};

/* What a call is about. */
typedef struct subject {
    rw_tilemaps *tilemaps;
    rw_level *level; /* NULL for a map with a fault, and after a failure */
    rw_placement placement;
} subject;

static rw_status find_level(rw_engine *engine, rw_node node, subject *found) {
    *found = (subject){.tilemaps = rw_engine_module(engine, &rw_tilemap_plugin)};
    if (!found->tilemaps)
        return RW_INVALID;
    rw_world *world = found->tilemaps->world;
    const rw_tilemap *tilemap = rw_node_get(world, node, found->tilemaps->tilemap);
    if (!tilemap)
        return rw_engine_fail(engine, RW_NOT_FOUND, "node '%s' has no tilemap",
                              rw_node_name(world, node));
    found->placement = rw_placement_of(world, node, tilemap);
    found->level = rw_level_of(found->tilemaps, node);
    return RW_OK;
}

static bool is_of_kind(const rw_map_layer *layer, rw_layer_kind kind) {
    return kind == RW_LAYER_ANY || layer->kind == kind;
}

static rw_status find_layer(rw_engine *engine, rw_node node, rw_layer_kind kind, int layer,
                            subject *found) {
    rw_status status = find_level(engine, node, found);
    const rw_tiled_map *map = found->level ? found->level->map : NULL;
    if (!map || (layer >= 1 && (uint32_t)layer <= map->layer_count &&
                 is_of_kind(&map->layers[layer - 1], kind)))
        return status;
    found->level = NULL;
    return rw_engine_fail(engine, RW_NOT_FOUND, "the map has no %s %d", layer_nouns[kind], layer);
}

rw_status rw_tilemap_find_layer(rw_engine *engine, rw_node node, rw_layer_kind kind,
                                const char *name, int *layer) {
    subject found;
    *layer = 1;
    rw_status status =
        (unsigned)kind <= RW_LAYER_ANY ? find_level(engine, node, &found) : RW_INVALID;
    if (status != RW_OK || !found.level)
        return status;
    const rw_tiled_map *map = found.level->map;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        *layer = (int)i + 1;
        if (is_of_kind(&map->layers[i], kind) && strcmp(map->layers[i].name, name) == 0)
            return RW_OK;
    }
    rw_speller speller = {.typed = name};
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (is_of_kind(&map->layers[i], kind))
            rw_speller_offer(&speller, map->layers[i].name);
    }
    return rw_engine_fail(engine, RW_NOT_FOUND, "the map has no %s '%s'%s", layer_nouns[kind], name,
                          rw_speller_hint(&speller));
}

rw_status rw_tilemap_set_visible(rw_engine *engine, rw_node node, int layer, bool visible) {
    subject found;
    rw_status status = find_layer(engine, node, RW_LAYER_ANY, layer, &found);
    if (found.level)
        found.level->layers[layer - 1].is_visible = visible;
    return status;
}

/* One past the farthest stands for all that are farther. */
static rw_place place_of(int32_t x, int32_t y) {
    return (rw_place){(int32_t)rw_clamp(x, -RW_FARTHEST_CELL - 1.0, RW_FARTHEST_CELL + 1.0),
                      (int32_t)rw_clamp(y, -RW_FARTHEST_CELL - 1.0, RW_FARTHEST_CELL + 1.0)};
}

static uint32_t bits_at(const subject *found, int layer, int32_t x, int32_t y) {
    return found->level ? rw_level_cell(found->level, (uint32_t)layer - 1, place_of(x, y)) : 0;
}

static rw_tilemap_cell cell_of(uint32_t bits) {
    return (rw_tilemap_cell){bits & RW_CELL_NUMBER, bits & RW_CELL_FLIP_X, bits & RW_CELL_FLIP_Y,
                             bits & RW_CELL_FLIP_DIAGONAL};
}

rw_status rw_tilemap_get(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                         rw_tilemap_cell *cell) {
    subject found;
    rw_status status = find_layer(engine, node, RW_LAYER_TILES, layer, &found);
    *cell = cell_of(bits_at(&found, layer, x, y));
    return status;
}

rw_status rw_tilemap_set(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                         rw_tilemap_cell cell) {
    static const rw_range endless = {{-RW_FARTHEST_CELL, -RW_FARTHEST_CELL},
                                     {RW_FARTHEST_CELL, RW_FARTHEST_CELL}};
    subject found;
    rw_status status = find_layer(engine, node, RW_LAYER_TILES, layer, &found);
    if (!found.level)
        return status;
    const rw_tiled_map *map = found.level->map;
    rw_range range = map->is_infinite ? endless : map->range;
    rw_place place = {x, y};
    if (!rw_range_holds(range, place))
        return rw_engine_fail(engine, RW_INVALID,
                              "the cell %d, %d is off the map, which runs from %d, %d to %d, %d", x,
                              y, range.low.x, range.low.y, range.high.x, range.high.y);
    if (cell.tile > RW_CELL_NUMBER ||
        (cell.tile && !rw_tile_exists(rw_tile_of_cell(map, cell.tile))))
        return rw_engine_fail(engine, RW_INVALID, "the map has no tile %u", cell.tile);
    uint32_t flips = (cell.flip_x ? RW_CELL_FLIP_X : 0) | (cell.flip_y ? RW_CELL_FLIP_Y : 0) |
                     (cell.flip_diagonal ? RW_CELL_FLIP_DIAGONAL : 0);
    uint32_t bits = cell.tile ? cell.tile | flips : 0;
    if (bits == bits_at(&found, layer, x, y))
        return RW_OK;
    status = rw_level_set_cell(found.level, (uint32_t)layer - 1, place, bits);
    if (status == RW_OK) {
        rw_ground_note_cell(found.tilemaps, found.level, (uint32_t)layer - 1, place);
        rw_watches_tell(found.tilemaps->world, node, found.tilemaps->tilemap, RW_WATCH_BOUNDS);
    }
    return status == RW_LIMIT
               ? rw_engine_fail(engine, status, "more than %d cells have been changed",
                                RW_MOST_CELLS)
               : status;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

rw_status rw_tilemap_get_tile(rw_engine *engine, rw_node node, int layer, int32_t x, int32_t y,
                              rw_tilemap_tile *tile) {
    subject found;
    rw_status status = find_layer(engine, node, RW_LAYER_TILES, layer, &found);
    uint32_t bits = bits_at(&found, layer, x, y);
    *tile = (rw_tilemap_tile){0};
    if (bits == 0)
        return status;
    rw_tile_ref given = rw_tile_of_cell(found.level->map, bits);
    const rw_tile *details = rw_tile_details(given);
    *tile = (rw_tilemap_tile){cell_of(bits),
                              or_empty(given.tileset->name),
                              or_empty(details ? details->type : NULL),
                              given.id,
                              details ? details->properties : NULL,
                              given.tileset->properties};
    return RW_OK;
}

static double length_in_world(const rw_placement *placement, rw_vec2 pixels) {
    rw_vec3 along = {pixels.x / placement->pixels_per_unit, -pixels.y / placement->pixels_per_unit,
                     0};
    return rw_vec3_length(rw_affine_vector(&placement->node, along));
}

static rw_vec2 size_in_world(const rw_placement *placement, rw_vec2 across, rw_vec2 down) {
    return (rw_vec2){length_in_world(placement, across), length_in_world(placement, down)};
}

/* Takes (0, 0) to (1, 1) to the object's box, or with `is_box` false its points, to the map. */
static rw_frame frame_of(const rw_tiled_map *map, const rw_map_layer *layer,
                         const rw_map_object *object, bool is_box) {
    rw_frame frame = rw_frame_of_shape(&map->lattice, object);
    if (object->shape == RW_OBJECT_TILE) {
        frame = rw_frame_of_picture(&map->lattice, object,
                                    rw_rect_size(rw_tile_fill(object->tile).source));
    } else if (is_box) {
        frame.x_axis = (rw_vec2){frame.x_axis.x * object->size.x, frame.x_axis.y * object->size.x};
        frame.y_axis = (rw_vec2){frame.y_axis.x * object->size.y, frame.y_axis.y * object->size.y};
    }
    frame.origin = (rw_vec2){frame.origin.x + layer->offset.x, frame.origin.y + layer->offset.y};
    return frame;
}

static rw_tilemap_object describe_object(const subject *found, const rw_map_layer *layer,
                                         const rw_map_object *object, rw_arena *arena) {
    const rw_tiled_map *map = found->level->map;
    rw_frame box = frame_of(map, layer, object, true);
    rw_frame plain = frame_of(map, layer, object, false);
    rw_vec3 *points =
        object->points ? rw_arena_alloc(arena, object->point_count * sizeof *points) : NULL;
    for (uint32_t i = 0; points && i < object->point_count; i++)
        points[i] =
            rw_placement_point(&found->placement, rw_frame_point(&plain, object->points[i]));
    bool is_tile = object->shape == RW_OBJECT_TILE;
    return (rw_tilemap_object){
        .id = object->id,
        .name = or_empty(object->name),
        .type = or_empty(object->type),
        .layer = or_empty(layer->name),
        .shape = object->shape,
        .visible = object->is_visible,
        .opacity = object->opacity,
        .properties = object->properties,
        .text = object->text,
        .cell = cell_of(is_tile ? rw_tile_number(map, object->tile) | object->tile.flips : 0),
        .tiled_position = object->position,
        .tiled_size = object->size,
        .tiled_rotation = object->rotation,
        .position =
            rw_placement_point(&found->placement, rw_frame_point(&box, (rw_vec2){0.5, 0.5})),
        .size = size_in_world(&found->placement, box.x_axis, box.y_axis),
        .points = points,
        .point_count = object->point_count,
    };
}

rw_status rw_tilemap_objects(rw_engine *engine, rw_node node, int layer,
                             const rw_tilemap_object **objects, uint32_t *count) {
    subject found;
    *objects = NULL;
    *count = 0;
    rw_status status = layer ? find_layer(engine, node, RW_LAYER_OBJECTS, layer, &found)
                             : find_level(engine, node, &found);
    if (!found.level)
        return status;
    const rw_tiled_map *map = found.level->map;
    const rw_map_layer *first = map->layers + (layer ? layer - 1 : 0);
    const rw_map_layer *end = layer ? first + 1 : first + map->layer_count;
    size_t total = 0;
    for (const rw_map_layer *each = first; each < end; each++)
        total += each->object_count;
    rw_arena *arena = rw_engine_results(engine);
    rw_tilemap_object *items = rw_arena_alloc(arena, total * sizeof *items);
    for (const rw_map_layer *each = first; items && each < end; each++) {
        for (uint32_t i = 0; i < each->object_count; i++)
            items[(*count)++] = describe_object(&found, each, &each->objects[i], arena);
    }
    *objects = items;
    return arena->failed ? RW_NO_MEMORY : RW_OK;
}

/* A map with a fault has no cells, and they are a pixel each. */
static const rw_level *level_or_blank(const subject *found) {
    static const rw_tiled_map blank_map = {.lattice.cell_size = {1, 1}};
    static const rw_level blank = {.map = &blank_map, .range.high = {-1, -1}};
    return found->level ? found->level : &blank;
}

rw_status rw_tilemap_get_info(rw_engine *engine, rw_node node, rw_tilemap_info *info) {
    subject found;
    rw_status status = find_level(engine, node, &found);
    if (status != RW_OK)
        return status;
    const rw_level *level = level_or_blank(&found);
    const rw_tiled_map *map = level->map;
    rw_tilemap_layer *layers =
        rw_arena_alloc(rw_engine_results(engine), map->layer_count * sizeof *layers);
    if (!layers)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const rw_map_layer *layer = &map->layers[i];
        layers[i] = (rw_tilemap_layer){or_empty(layer->name), or_empty(layer->type), layer->kind,
                                       level->layers[i].is_visible, layer->properties};
    }
    rw_range range = rw_level_range(level);
    rw_vec2 size = rw_rect_size(rw_lattice_bounds(&map->lattice, range));
    rw_vec2 cell = map->lattice.cell_size;
    *info = (rw_tilemap_info){
        .first_x = range.low.x,
        .first_y = range.low.y,
        .columns = range.high.x - range.low.x + 1,
        .rows = range.high.y - range.low.y + 1,
        .size = size_in_world(&found.placement, (rw_vec2){size.x, 0}, (rw_vec2){0, size.y}),
        .cell_size = size_in_world(&found.placement, (rw_vec2){cell.x, 0}, (rw_vec2){0, cell.y}),
        .background = map->background,
        .type = or_empty(map->type),
        .properties = map->properties,
        .layers = layers,
        .layer_count = map->layer_count,
    };
    return RW_OK;
}

rw_status rw_tilemap_world_to_cell(rw_engine *engine, rw_node node, rw_vec3 position,
                                   rw_vec2 *cell) {
    subject found;
    rw_vec2 pixel;
    rw_status status = find_level(engine, node, &found);
    if (status != RW_OK)
        return status;
    if (!rw_placement_pixel(&found.placement, position, &pixel))
        return rw_engine_fail(engine, RW_SINGULAR, "the map has been scaled to nothing");
    rw_vec2 cells = rw_lattice_cells(&level_or_blank(&found)->map->lattice, pixel);
    *cell = (rw_vec2){floor(cells.x) + 0, floor(cells.y) + 0};
    return RW_OK;
}

rw_status rw_tilemap_cell_to_world(rw_engine *engine, rw_node node, rw_vec2 cell,
                                   rw_vec3 *position) {
    subject found;
    rw_status status = find_level(engine, node, &found);
    rw_vec2 middle = {cell.x + 0.5, cell.y + 0.5};
    if (status == RW_OK)
        *position = rw_placement_point(
            &found.placement, rw_lattice_point(&level_or_blank(&found)->map->lattice, middle));
    return status;
}
