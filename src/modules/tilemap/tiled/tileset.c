#include "core/base/spelling.h"
#include "modules/tilemap/tiled/reading.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

static double read_length(rw_reading *reading, const rw_element *element, const char *name,
                          double otherwise) {
    return rw_read_whole(reading, element, name, otherwise, 0, RW_MAX_IMAGE_SIDE);
}

/* A file that is missing keeps the size that it is said to have. */
static rw_vec2 image_size(rw_reading *reading, const rw_element *parent, const rw_image *image) {
    const rw_element *element = rw_element_child(parent, "image");
    if (!image->is_placeholder)
        return (rw_vec2){image->width, image->height};
    return (rw_vec2){
        rw_read_number(reading, element, "width", image->width, 0, RW_FARTHEST_PIXEL),
        rw_read_number(reading, element, "height", image->height, 0, RW_FARTHEST_PIXEL)};
}

static void read_own_image(rw_reading *reading, const rw_element *element, rw_tile *tile) {
    tile->image = rw_read_image(reading, element);
    if (!tile->image)
        return;
    rw_vec2 whole = image_size(reading, element, tile->image);
    rw_vec2 size = {read_length(reading, element, "width", 0),
                    read_length(reading, element, "height", 0)};
    if (size.x == 0 || size.y == 0)
        size = (rw_vec2){fmax(whole.x, 1), fmax(whole.y, 1)};
    tile->source =
        rw_rect_moved((rw_rect){.high = size}, rw_read_point(reading, element, "x", "y"));
}

static void read_animation(rw_reading *reading, const rw_element *animation, rw_tile *tile) {
    uint32_t count = rw_element_count(animation, "frame");
    rw_tile_frame *frames = count ? rw_reading_allocate(reading, count, sizeof *frames) : NULL;
    double until = 0;
    tile->frames = frames;
    for (const rw_element *each = frames ? animation->first : NULL; each; each = each->next) {
        if (!rw_element_is(each, "frame"))
            continue;
        until += rw_read_number(reading, each, "duration", NAN, 0, UINT32_MAX);
        frames[tile->frame_count++] = (rw_tile_frame){
            (uint32_t)rw_read_whole(reading, each, "tileid", NAN, 0, RW_CELL_NUMBER), until};
    }
}

static bool is_one_way(const char *type, const rw_value *properties, bool otherwise) {
    return rw_property_flag(properties, "one_way", otherwise || rw_same_name(type, "one_way"));
}

static double snapped(double place, double length) {
    const double slack = fmin(0.5, length / 32);
    if (fabs(place) < slack)
        return 0;
    return fabs(place - length) < slack ? length : place;
}

/* A shape that was drawn by hand to a tile's side would leave a crack beside its neighbour. */
static void snap_to_sides(rw_reading *reading, rw_vec2 size) {
    for (uint32_t i = 0; i < reading->shards.count; i++) {
        rw_vec2 *corners = reading->shards.items[i].corners;
        for (int j = 0; j < 4; j++)
            corners[j] = (rw_vec2){snapped(corners[j].x, size.x), snapped(corners[j].y, size.y)};
    }
}

/* In an isometric tileset, shapes are drawn on one cell at the foot of the tile. */
static void read_shapes(rw_reading *reading, const rw_element *element, const rw_element *grid,
                        rw_vec2 size, rw_tile *tile) {
    const rw_element *group = rw_element_child(element, "objectgroup");
    rw_lattice lattice = {.is_isometric = rw_read_is(grid, "orientation", "isometric"), .rows = 1};
    if (lattice.is_isometric)
        lattice.cell_size = (rw_vec2){fmax(read_length(reading, grid, "width", NAN), 1),
                                      fmax(read_length(reading, grid, "height", NAN), 1)};
    for (const rw_element *each = group ? group->first : NULL; each; each = each->next) {
        if (rw_element_is(each, "object") && rw_element_reference(each))
            rw_reading_warn(reading, each,
                            "a tile's collision shape that has a template is left out; detach it");
        if (!rw_element_is(each, "object") || rw_element_reference(each))
            continue;
        rw_map_object object;
        rw_read_object(reading, each, &object);
        rw_frame frame = rw_frame_of_shape(&lattice, &object);
        frame.origin.y += lattice.is_isometric ? size.y - lattice.cell_size.y : 0;
        rw_shards_add_object(reading, each, &object, &frame,
                             is_one_way(object.type, object.properties, tile->one_way));
    }
    snap_to_sides(reading, size);
    tile->shards = rw_shards_take(reading);
    reading->map->has_shapes |= tile->shards.count > 0;
}

static void read_tile(rw_reading *reading, const rw_element *element, const rw_element *grid,
                      const rw_tileset *set, rw_tile *tile) {
    const char *type = rw_element_value(element, "class");
    tile->id = (uint32_t)rw_read_whole(reading, element, "id", NAN, 0, RW_CELL_NUMBER);
    tile->type = rw_reading_keep(reading, type ? type : rw_element_value(element, "type"));
    const rw_value *defaults = rw_read_class(reading, tile->type, "tile");
    tile->own_properties = rw_read_properties(reading, element, NULL);
    tile->properties =
        defaults ? rw_read_properties(reading, element, defaults) : tile->own_properties;
    tile->one_way = is_one_way(tile->type, tile->properties, false);
    if (!set->image)
        read_own_image(reading, element, tile);
    read_animation(reading, rw_element_child(element, "animation"), tile);
    read_shapes(reading, element, grid, tile->image ? rw_rect_size(tile->source) : set->tile_size,
                tile);
}

RW_COMPARE_BY(compare_ids, rw_tile, id)

static void read_tiles(rw_reading *reading, const rw_element *element, rw_tileset *set) {
    rw_tile *tiles = rw_reading_allocate(reading, rw_element_count(element, "tile"), sizeof *tiles);
    if (!tiles)
        return;
    const rw_element *grid = rw_element_child(element, "grid");
    uint32_t count = 0;
    for (const rw_element *each = element->first; each && reading->status == RW_OK;
         each = each->next) {
        if (rw_element_is(each, "tile"))
            read_tile(reading, each, grid, set, &tiles[count++]);
    }
    rw_sort(tiles, count, sizeof *tiles, compare_ids);
    set->tiles = tiles;
    set->tile_count = count;
}

static uint32_t tiles_across(const rw_tileset *set, double length, double tile) {
    return (uint32_t)fmax(floor((length - set->margin + set->spacing) / (tile + set->spacing)), 0);
}

/* The image decides how many tiles there are, as it does in Tiled. */
static void read_sheet(rw_reading *reading, const rw_element *element, rw_tileset *set) {
    set->image = rw_read_image(reading, element);
    if (!set->image)
        return;
    set->columns = tiles_across(set, set->image->width, set->tile_size.x);
    set->count = set->columns * tiles_across(set, set->image->height, set->tile_size.y);
    if (set->image->is_placeholder) {
        set->columns = 1;
        set->count = RW_CELL_NUMBER;
    }
}

static rw_vec2 read_alignment(const rw_element *element) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (rw_read_is(element, "objectalignment", names[row][column]))
                return (rw_vec2){column / 2.0, row / 2.0};
        }
    }
    return (rw_vec2){-1, -1};
}

static const rw_tileset *read_contents(rw_reading *reading, const rw_element *element) {
    rw_tileset *set = rw_reading_allocate(reading, 1, sizeof *set);
    if (!set)
        return NULL;
    set->name = rw_reading_keep(reading, rw_element_value(element, "name"));
    set->properties = rw_read_classed_properties(reading, element, "tileset");
    set->tile_size.x = fmax(read_length(reading, element, "tilewidth", NAN), 1);
    set->tile_size.y = fmax(read_length(reading, element, "tileheight", NAN), 1);
    set->margin = read_length(reading, element, "margin", 0);
    set->spacing = read_length(reading, element, "spacing", 0);
    set->offset = rw_read_point(reading, rw_element_child(element, "tileoffset"), "x", "y");
    set->alignment = read_alignment(element);
    set->fits_cell = rw_read_is(element, "tilerendersize", "grid");
    set->keeps_aspect = rw_read_is(element, "fillmode", "preserve-aspect-fit");
    read_sheet(reading, element, set);
    read_tiles(reading, element, set);
    return reading->status == RW_OK ? set : NULL;
}

/* A tileset's own file is never followed to another, so there can be no cycle. */
const rw_tileset *rw_read_tileset(rw_reading *reading, const rw_element *element) {
    if (!rw_element_reference(element))
        return read_contents(reading, element);
    const rw_element *root = rw_reading_open(reading, element, "tileset");
    if (!root)
        return NULL;
    rw_tiled_file *file = root->document->user;
    if (rw_element_reference(root))
        rw_reading_fail(reading, root, "a tileset's file must hold it, and not refer to another");
    if (!file->tileset)
        file->tileset = read_contents(reading, root);
    return file->tileset;
}

/* A picture that has been cropped leaves tiles that are gone, which Tiled tolerates too. */
void rw_reading_check_tile(rw_reading *reading, const rw_element *at, rw_tile_ref tile,
                           uint32_t cell) {
    if (!tile.tileset) {
        rw_reading_fail(reading, at, "tile %u is in none of the tilesets", cell & RW_CELL_NUMBER);
    } else if (!reading->has_warned_of_tile && reading->status == RW_OK && !rw_tile_exists(tile)) {
        rw_tiled_file *file = at->document->user;
        reading->has_warned_of_tile = true;
        rw_source_report(&file->source, RW_WARNING, at->offset,
                         "the tileset '%s' has no tile %u, which is tile %u of the map",
                         tile.tileset->name, tile.id, cell & RW_CELL_NUMBER);
    }
}
