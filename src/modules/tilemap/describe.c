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
    put(out, key, rw_value_new_string(out->arena, text));
}

static void put_pair(builder *out, const char *key, rw_vec2 pair) {
    put(out, key, rw_value_new_numbers(out->arena, "vec2", (double[]){pair.x, pair.y}, 2));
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

static void put_cell(builder *out, rw_tilemap_cell cell) {
    static const char *const flips[] = {"", "x", "y", "xy", "d", "xd", "yd", "xyd"};
    put_number(out, "tile", cell.tile);
    put_text(out, "flips", flips[cell.flip_x + 2 * cell.flip_y + 4 * cell.flip_diagonal]);
}

rw_value *rw_describe_tile(rw_arena *arena, const rw_tilemap_tile *tile) {
    builder out = begin(arena, RW_VALUE_TABLE);
    put_cell(&out, tile->cell);
    put_text(&out, "tileset", tile->tileset);
    put_number(&out, "id", tile->id);
    put_type(&out, tile->type);
    put_properties(&out, "properties", tile->properties);
    put_properties(&out, "tileset_properties", tile->tileset_properties);
    return out.table;
}

static rw_value *describe_points(rw_arena *arena, const rw_tilemap_object *object) {
    builder out = begin(arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < object->point_count; i++)
        put(&out, NULL, rw_value_new_vec3(arena, object->points[i]));
    return out.table;
}

rw_value *rw_describe_object(rw_arena *arena, const rw_tilemap_object *object) {
    static const char *const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                         "polygon",   "polyline", "text",    "tile"};
    builder out = begin(arena, RW_VALUE_TABLE);
    put_number(&out, "id", (double)object->id);
    put_text(&out, "name", object->name);
    put_type(&out, object->type);
    put_text(&out, "layer", object->layer);
    put_text(&out, "shape", shapes[object->shape]);
    put(&out, "visible", rw_value_new_bool(arena, object->visible));
    put_properties(&out, "properties", object->properties);
    put_number(&out, "x", object->tiled_position.x);
    put_number(&out, "y", object->tiled_position.y);
    put_number(&out, "width", object->tiled_size.x);
    put_number(&out, "height", object->tiled_size.y);
    put_number(&out, "opacity", object->opacity);
    put_number(&out, "rotation", object->tiled_rotation);
    put(&out, "position", rw_value_new_vec3(arena, object->position));
    put_pair(&out, "size", object->size);
    if (object->points)
        put(&out, "points", describe_points(arena, object));
    if (object->text)
        put_text(&out, "text", object->text);
    if (object->shape == RW_OBJECT_TILE)
        put_cell(&out, object->cell);
    return out.table;
}

static rw_value *describe_layers(rw_arena *arena, const rw_tilemap_info *info) {
    static const char *const kinds[] = {"tiles", "objects", "image"};
    builder list = begin(arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const rw_tilemap_layer *layer = &info->layers[i];
        builder out = begin(arena, RW_VALUE_TABLE);
        put_text(&out, "name", layer->name);
        put_text(&out, "class", layer->type);
        put_text(&out, "kind", kinds[layer->kind]);
        put(&out, "visible", rw_value_new_bool(arena, layer->visible));
        put_properties(&out, "properties", layer->properties);
        put(&list, NULL, out.table);
    }
    return list.table;
}

rw_value *rw_describe_map(rw_arena *arena, const rw_tilemap_info *info) {
    builder out = begin(arena, RW_VALUE_TABLE);
    put_pair(&out, "first", (rw_vec2){info->first_x, info->first_y});
    put_number(&out, "columns", info->columns);
    put_number(&out, "rows", info->rows);
    put_pair(&out, "size", info->size);
    put_pair(&out, "cell_size", info->cell_size);
    rw_color color = info->background;
    put(&out, "background",
        rw_value_new_numbers(arena, "color", (double[]){color.r, color.g, color.b, color.a}, 4));
    put_text(&out, "class", info->type);
    put(&out, "layers", describe_layers(arena, info));
    put_properties(&out, "properties", info->properties);
    return out.table;
}
