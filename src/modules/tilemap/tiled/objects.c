/* Objects, with what their templates and tiles lend them. */
#include "core/base/number.h"
#include "core/base/spelling.h"
#include "modules/tilemap/tiled/reading.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

/* An object, and that of its template or NULL. */
typedef struct sources {
    const rw_element *own, *lender;
} sources;

static const rw_element *giver_of(sources from, const char *name) {
    return rw_element_attribute(from.own, name) || !from.lender ? from.own : from.lender;
}

static const char *text_of(sources from, const char *name) {
    const char *text = rw_element_value(giver_of(from, name), name);
    return text && *text ? text : NULL;
}

static double number_of(rw_reading *reading, sources from, const char *name) {
    return rw_read_number(reading, giver_of(from, name), name, 0, -RW_FARTHEST_PIXEL,
                          RW_FARTHEST_PIXEL);
}

/* A template's own object is never followed to another, so there can be no cycle. */
static const rw_element *find_lender(rw_reading *reading, const rw_element *element) {
    const rw_element *root =
        rw_element_reference(element) ? rw_reading_open(reading, element, "template") : NULL;
    const rw_element *lender = rw_element_child(root, "object");
    if (root && !lender)
        rw_reading_fail(reading, root, "the template has no object");
    else if (lender && rw_element_reference(lender))
        rw_reading_fail(reading, lender, "a template's object cannot have a template");
    return lender;
}

/* A template numbers tiles by a tileset of its own. */
static rw_tile_ref read_tile(rw_reading *reading, sources from) {
    const rw_element *giver = giver_of(from, "gid");
    uint32_t cell = (uint32_t)rw_read_whole(reading, giver, "gid", 0, 0, UINT32_MAX);
    if ((cell & RW_CELL_NUMBER) == 0)
        return (rw_tile_ref){0};
    const rw_element *named =
        giver == from.lender ? rw_element_child(giver->parent, "tileset") : NULL;
    rw_tile_ref tile = rw_tile_of_cell(reading->map, cell);
    if (named) {
        rw_tileset_use use = {
            (uint32_t)rw_read_whole(reading, named, "firstgid", 1, 1, RW_CELL_NUMBER),
            rw_read_tileset(reading, named)};
        tile = rw_tile_of_cell(&(rw_tiled_map){.tilesets = &use, .tileset_count = 1}, cell);
    }
    rw_reading_check_tile(reading, giver, tile, cell);
    return tile;
}

static bool read_coordinate(const char **text, const char *ends, double *number) {
    size_t length = strcspn(*text, ends);
    bool is_fine = rw_parse_double(*text, length, number) && fabs(*number) <= RW_FARTHEST_PIXEL;
    *text += length + strspn(*text + length, ends);
    return is_fine;
}

static void read_points(rw_reading *reading, const rw_element *element, rw_map_object *object) {
    static const char spaces[] = " \t\r\n";
    const char *text = rw_element_value(element, "points");
    text = text ? text + strspn(text, spaces) : "";
    uint32_t count = 0;
    for (const char *at = text; (at = strchr(at, ',')); at++)
        count++;
    rw_reading_spend(reading, 32 * strlen(text));
    rw_vec2 *points = rw_reading_allocate(reading, count, sizeof *points);
    bool is_fine = points != NULL;
    for (uint32_t i = 0; is_fine && i < count; i++)
        is_fine = read_coordinate(&text, ",", &points[i].x) &&
                  read_coordinate(&text, spaces, &points[i].y);
    if (!is_fine || *text)
        rw_reading_fail(reading, element, "the points must be pairs of numbers, as in '0,0 16,8'");
    object->points = points;
    object->point_count = reading->status == RW_OK ? count : 0;
}

/* False if the element does not say. */
static bool read_shape(rw_reading *reading, const rw_element *element, rw_map_object *object) {
    static const char *const names[] = {
        [RW_OBJECT_ELLIPSE] = "ellipse",   [RW_OBJECT_CAPSULE] = "capsule",
        [RW_OBJECT_POINT] = "point",       [RW_OBJECT_POLYGON] = "polygon",
        [RW_OBJECT_POLYLINE] = "polyline", [RW_OBJECT_TEXT] = "text"};
    for (int shape = RW_OBJECT_ELLIPSE; shape <= RW_OBJECT_TEXT; shape++) {
        const rw_element *child = rw_element_child(element, names[shape]);
        if (!child)
            continue;
        const char *text = rw_element_value(child, "text");
        object->shape = (rw_object_shape)shape;
        if (shape == RW_OBJECT_TEXT)
            object->text = rw_reading_keep(reading, text ? text : child->text);
        else if (shape == RW_OBJECT_POLYGON || shape == RW_OBJECT_POLYLINE)
            read_points(reading, child, object);
        return true;
    }
    return false;
}

/* The tile's own properties come before the defaults of the object's class. */
static const rw_value *properties_beneath(rw_reading *reading, const char *type,
                                          const rw_tile *tile) {
    bool is_tiles_class = tile && strcmp(type, tile->type) == 0;
    if (is_tiles_class && tile->properties != tile->own_properties)
        return tile->properties;
    return rw_merge_properties(reading, rw_read_class(reading, type, "object"),
                               tile ? tile->own_properties : NULL);
}

void rw_read_object(rw_reading *reading, const rw_element *element, rw_map_object *object) {
    sources from = {element, find_lender(reading, element)};
    const char *type = text_of(from, "class") ? text_of(from, "class") : text_of(from, "type");
    *object =
        (rw_map_object){.is_visible = rw_read_flag(giver_of(from, "visible"), "visible", true)};
    object->id = (uint32_t)rw_read_whole(reading, element, "id", 0, 0, UINT32_MAX);
    object->name = rw_reading_keep(reading, text_of(from, "name"));
    object->position = rw_read_point(reading, element, "x", "y");
    object->size.x = number_of(reading, from, "width");
    object->size.y = number_of(reading, from, "height");
    object->rotation = number_of(reading, from, "rotation");
    object->opacity = rw_read_number(reading, giver_of(from, "opacity"), "opacity", 1, 0, 1);
    object->tile = read_tile(reading, from);
    if (object->tile.tileset)
        object->shape = RW_OBJECT_TILE;
    else if (!read_shape(reading, from.own, object))
        read_shape(reading, from.lender, object);
    if (object->tile.tileset && (object->size.x == 0 || object->size.y == 0))
        object->size = rw_rect_size(rw_tile_fill(object->tile).source);
    const rw_tile *tile = rw_tile_details(object->tile);
    object->type = !(type && *type) && tile ? tile->type : rw_reading_keep(reading, type);
    object->properties = rw_read_properties(
        reading, from.own,
        rw_read_properties(reading, from.lender, properties_beneath(reading, object->type, tile)));
}

static rw_frame with_offset(rw_frame frame, const rw_map_layer *layer) {
    frame.origin = (rw_vec2){frame.origin.x + layer->offset.x, frame.origin.y + layer->offset.y};
    return frame;
}

static void add_picture_shards(rw_reading *reading, const rw_element *at, const rw_map_layer *layer,
                               const rw_map_object *object, bool is_whole, bool one_way) {
    const rw_tile *tile = rw_tile_details(object->tile);
    rw_vec2 size = rw_rect_size(rw_tile_fill(object->tile).source);
    rw_frame frame = with_offset(rw_frame_of_picture(&reading->map->lattice, object, size), layer);
    rw_shard whole = {.corners = {{0, 0}, {size.x, 0}, size, {0, size.y}}};
    rw_shards shards = tile && tile->shards.count ? tile->shards : (rw_shards){&whole, is_whole};
    for (uint32_t i = 0; i < shards.count; i++) {
        rw_shard shard = rw_shard_placed(&shards.items[i], &frame, size);
        shard.one_way |= one_way;
        rw_shards_add(reading, at, shard);
    }
}

static void add_shards(rw_reading *reading, const rw_element *at, const rw_map_layer *layer,
                       const rw_map_object *object) {
    bool is_marked =
        rw_property_flag(object->properties, "one_way", rw_same_name(object->type, "one_way"));
    bool one_way = is_marked || rw_property_flag(object->properties, "one_way", layer->one_way);
    bool is_whole = rw_property_flag(object->properties, "collision",
                                     is_marked || layer->solidity == RW_SOLID_WHOLLY);
    if (!rw_property_flag(object->properties, "collision", layer->solidity != RW_SOLID_NOT))
        return;
    rw_frame frame = with_offset(rw_frame_of_shape(&reading->map->lattice, object), layer);
    if (object->shape == RW_OBJECT_TILE)
        add_picture_shards(reading, at, layer, object, is_whole, one_way);
    else if (is_whole)
        rw_shards_add_object(reading, at, object, &frame, one_way);
}

static void add_picture(const rw_lattice *lattice, rw_map_layer *layer, rw_map_object *object) {
    static const rw_shard whole = {.corners = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    rw_frame frame =
        rw_frame_of_picture(lattice, object, rw_rect_size(rw_tile_fill(object->tile).source));
    rw_shard placed = rw_shard_placed(&whole, &frame, (rw_vec2){1, 1});
    object->bounds = rw_rect_around(placed.corners, RW_COUNT(placed.corners));
    layer->pictures[layer->picture_count++] = object;
}

static int compare_heights(const void *first, const void *second, void *lattice) {
    const rw_map_object *one = *(const rw_map_object *const *)first;
    const rw_map_object *other = *(const rw_map_object *const *)second;
    double lower =
        rw_frame_of_shape(lattice, one).origin.y - rw_frame_of_shape(lattice, other).origin.y;
    return lower != 0 ? (lower > 0) - (lower < 0) : RW_COMPARE(one, other);
}

void rw_read_objects(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    uint32_t count = rw_element_count(element, "object");
    rw_map_object *objects = rw_reading_allocate(reading, count, sizeof *objects);
    layer->objects = objects;
    layer->pictures = rw_reading_allocate(reading, count, sizeof *layer->pictures);
    if (!objects || !layer->pictures)
        return;
    for (const rw_element *each = element->first; each && reading->status == RW_OK;
         each = each->next) {
        if (!rw_element_is(each, "object"))
            continue;
        rw_map_object *object = &objects[layer->object_count++];
        rw_read_object(reading, each, object);
        add_shards(reading, each, layer, object);
        if (object->shape == RW_OBJECT_TILE && object->is_visible)
            add_picture(&reading->map->lattice, layer, object);
        if (object->shape == RW_OBJECT_TEXT && object->is_visible && layer->is_visible)
            rw_reading_warn(reading, each,
                            "text objects are not drawn; hide them if only scripts read them");
    }
    layer->shards = rw_shards_take(reading);
    if (!rw_read_is(element, "draworder", "index"))
        rw_sort_with(layer->pictures, layer->picture_count, sizeof *layer->pictures,
                     compare_heights, &reading->map->lattice);
}
