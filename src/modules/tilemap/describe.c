#include "modules/tilemap/describe.h"

#include "rowan/extend/value.h"

/* A table in the making. It is NULL once memory has run out. */
typedef struct builder {
    rw_arena *arena;
    rw_value *table;
} builder;

static builder begin(rw_arena *arena, rw_value_kind kind) {
    return (builder){arena, rw_value_new(arena, kind)};
}

static void put(builder *out, const char *key, rw_value *value) {
    if (!rw_value_append(out->table, key, value))
        out->table = NULL;
}

static void put_number(builder *out, const char *key, double number) {
    put(out, key, rw_value_new_float(out->arena, number));
}

static void put_text(builder *out, const char *key, const char *text) {
    put(out, key, rw_value_new_string(out->arena, text ? text : ""));
}

static void put_pair(builder *out, const char *key, rw_vec2 pair) {
    put(out, key, rw_value_new_numbers(out->arena, "vec2", (double[]){pair.x, pair.y}, 2));
}

static void put_position(builder *out, const char *key, const rw_placement *placement,
                         rw_vec2 pixel) {
    rw_vec3 at = rw_placement_point(placement, pixel);
    put(out, key, rw_value_new_vec3(out->arena, at));
}

static void put_properties(builder *out, const char *key, const rw_value *properties) {
    put(out, key,
        properties ? rw_arena_copy(out->arena, properties, sizeof *properties)
                   : rw_value_new(out->arena, RW_VALUE_TABLE));
}

/* Tiled has called it both. */
static void put_type(builder *out, const char *type) {
    put_text(out, "type", type);
    put_text(out, "class", type);
}

static double length_in_world(const rw_placement *placement, rw_vec2 pixels) {
    rw_vec3 along = {pixels.x / placement->pixels_per_unit, -pixels.y / placement->pixels_per_unit,
                     0};
    return rw_vec3_length(rw_affine_vector(&placement->node, along));
}

static void put_size(builder *out, const char *key, const rw_placement *placement, rw_vec2 across,
                     rw_vec2 down) {
    put_pair(out, key,
             (rw_vec2){length_in_world(placement, across), length_in_world(placement, down)});
}

static void put_tile(builder *out, const rw_tiled_map *map, rw_tile_ref tile) {
    put_number(out, "tile", rw_tile_number(map, tile));
    put_text(out, "flips",
             rw_arena_format(out->arena, "%s%s%s", tile.flips & RW_CELL_FLIP_X ? "x" : "",
                             tile.flips & RW_CELL_FLIP_Y ? "y" : "",
                             tile.flips & RW_CELL_FLIP_DIAGONAL ? "d" : ""));
}

rw_value *rw_describe_tile(rw_arena *arena, const rw_tiled_map *map, rw_tile_ref tile) {
    const rw_tile *details = rw_tile_details(tile);
    builder out = begin(arena, RW_VALUE_TABLE);
    put_tile(&out, map, tile);
    put_text(&out, "tileset", tile.tileset->name);
    put_number(&out, "id", tile.id);
    put_type(&out, details ? details->type : "");
    put_properties(&out, "properties", details ? details->properties : NULL);
    put_properties(&out, "tileset_properties", tile.tileset->properties);
    return out.table;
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

static rw_value *describe_points(rw_arena *arena, const rw_map_object *object,
                                 const rw_frame *frame, const rw_placement *placement) {
    builder out = begin(arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < object->point_count; i++)
        put_position(&out, NULL, placement, rw_frame_point(frame, object->points[i]));
    return out.table;
}

rw_value *rw_describe_object(rw_arena *arena, const rw_tiled_map *map, const rw_map_layer *layer,
                             const rw_map_object *object, const rw_placement *placement) {
    static const char *const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                         "polygon",   "polyline", "text",    "tile"};
    rw_frame box = frame_of(map, layer, object, true);
    rw_frame plain = frame_of(map, layer, object, false);
    builder out = begin(arena, RW_VALUE_TABLE);
    put_number(&out, "id", object->id);
    put_text(&out, "name", object->name);
    put_type(&out, object->type);
    put_text(&out, "layer", layer->name);
    put_text(&out, "shape", shapes[object->shape]);
    put(&out, "visible", rw_value_new_bool(arena, object->is_visible));
    put_properties(&out, "properties", object->properties);
    put_number(&out, "x", object->position.x);
    put_number(&out, "y", object->position.y);
    put_number(&out, "width", object->size.x);
    put_number(&out, "height", object->size.y);
    put_number(&out, "opacity", object->opacity);
    put_number(&out, "rotation", object->rotation);
    put_position(&out, "position", placement, rw_frame_point(&box, (rw_vec2){0.5, 0.5}));
    put_size(&out, "size", placement, box.x_axis, box.y_axis);
    if (object->points)
        put(&out, "points", describe_points(arena, object, &plain, placement));
    if (object->text)
        put_text(&out, "text", object->text);
    if (object->shape == RW_OBJECT_TILE)
        put_tile(&out, map, object->tile);
    return out.table;
}

static rw_value *describe_layers(rw_arena *arena, const rw_level *level) {
    static const char *const kinds[] = {"tiles", "objects", "image"};
    builder list = begin(arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < level->map->layer_count; i++) {
        const rw_map_layer *layer = &level->map->layers[i];
        builder out = begin(arena, RW_VALUE_TABLE);
        put_text(&out, "name", layer->name);
        put_text(&out, "class", layer->type);
        put_text(&out, "kind", kinds[layer->kind]);
        put(&out, "visible", rw_value_new_bool(arena, level->layers[i].is_visible));
        put_properties(&out, "properties", layer->properties);
        put(&list, NULL, out.table);
    }
    return list.table;
}

rw_value *rw_describe_level(rw_arena *arena, const rw_level *level, const rw_placement *placement) {
    const rw_lattice *lattice = &level->map->lattice;
    rw_range range = rw_level_range(level);
    rw_vec2 size = rw_rect_size(rw_lattice_bounds(lattice, range));
    builder out = begin(arena, RW_VALUE_TABLE);
    put_pair(&out, "first", (rw_vec2){range.low.x, range.low.y});
    put_number(&out, "columns", range.high.x - range.low.x + 1);
    put_number(&out, "rows", range.high.y - range.low.y + 1);
    put_size(&out, "size", placement, (rw_vec2){size.x, 0}, (rw_vec2){0, size.y});
    put_size(&out, "cell_size", placement, (rw_vec2){lattice->cell_size.x, 0},
             (rw_vec2){0, lattice->cell_size.y});
    rw_color color = level->map->background;
    put(&out, "background",
        rw_value_new_numbers(arena, "color", (double[]){color.r, color.g, color.b, color.a}, 4));
    put_text(&out, "class", level->map->type);
    put(&out, "layers", describe_layers(arena, level));
    put_properties(&out, "properties", level->map->properties);
    return out.table;
}
