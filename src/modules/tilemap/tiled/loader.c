/* Loads a map and its layers. */
#include "core/base/hash.h"
#include "modules/tilemap/tiled/reading.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"
#include "rowan/extend/value.h"

#include <stdlib.h>

/* A layer whose mode is normal has that of its group. */
static void read_blend(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    static const struct {
        const char *name;
        rw_blend blend;
    } modes[] = {
        {"add", RW_BLEND_ADDITIVE},
        {"multiply", RW_BLEND_MULTIPLY},
        {"screen", RW_BLEND_SCREEN},
        {"overlay", RW_BLEND_OVERLAY},
        {"darken", RW_BLEND_DARKEN},
        {"lighten", RW_BLEND_LIGHTEN},
        {"color-dodge", RW_BLEND_COLOR_DODGE},
        {"color-burn", RW_BLEND_COLOR_BURN},
        {"hard-light", RW_BLEND_HARD_LIGHT},
        {"soft-light", RW_BLEND_SOFT_LIGHT},
        {"difference", RW_BLEND_DIFFERENCE},
        {"exclusion", RW_BLEND_EXCLUSION},
    };
    const char *mode = rw_element_value(element, "mode");
    if (!mode || strcmp(mode, "normal") == 0)
        return;
    for (size_t i = 0; i < RW_COUNT(modes); i++) {
        if (strcmp(mode, modes[i].name) == 0) {
            layer->blend = modes[i].blend;
            return;
        }
    }
    rw_reading_warn(reading, element, "the blend mode '%.40s' is not known, and has no effect",
                    mode);
}

/* Before Tiled 0.15, an image's offset was its `x` and `y`. Other layers have not moved by those.
 */
static rw_vec2 read_offset(rw_reading *reading, const rw_element *element) {
    rw_vec2 older = rw_read_point(reading, element, "x", "y");
    if (rw_element_is(element, "imagelayer") && !rw_element_value(element, "offsetx") &&
        !rw_element_value(element, "offsety"))
        return older;
    if (older.x != 0 || older.y != 0)
        rw_reading_warn(reading, element,
                        "a layer's 'x' and 'y' have no effect; give it an offset");
    return rw_read_point(reading, element, "offsetx", "offsety");
}

/* Takes in what a layer or a group says, on top of what those around it have said. */
static void read_manner(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    rw_vec2 offset = read_offset(reading, element);
    rw_color tint = rw_read_color(reading, element, "tintcolor");
    tint.a *= (float)rw_read_number(reading, element, "opacity", 1, 0, 1);
    layer->name = rw_reading_keep(reading, rw_element_value(element, "name"));
    layer->type = rw_reading_keep(reading, rw_element_value(element, "class"));
    layer->properties = rw_read_classed_properties(reading, element, "layer");
    read_blend(reading, element, layer);
    layer->offset = (rw_vec2){layer->offset.x + offset.x, layer->offset.y + offset.y};
    layer->parallax.x *= rw_read_number(reading, element, "parallaxx", 1, -100, 100);
    layer->parallax.y *= rw_read_number(reading, element, "parallaxy", 1, -100, 100);
    layer->tint = (rw_color){layer->tint.r * tint.r, layer->tint.g * tint.g, layer->tint.b * tint.b,
                             layer->tint.a * tint.a};
    layer->is_visible &= rw_read_flag(element, "visible", true);
    double order = 0;
    rw_value_number(rw_value_get_loosely(layer->properties, "order"), &order);
    layer->order += (int64_t)rw_clamp(order, INT32_MIN, INT32_MAX);
}

/* A layer that scrolls at a pace of its own is not where it is drawn, so it is never solid. */
static void read_solidity(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    bool scrolls = layer->parallax.x != 1 || layer->parallax.y != 1;
    layer->one_way = rw_property_flag(layer->properties, "one_way", layer->one_way);
    if (rw_property_flag(layer->properties, "collision", layer->one_way))
        layer->solidity = RW_SOLID_WHOLLY;
    if (scrolls && rw_property_flag(layer->properties, "collision", false))
        rw_reading_warn(reading, element, "a layer with parallax is never solid");
    if (scrolls || !rw_property_flag(layer->properties, "collision", true))
        layer->solidity = RW_SOLID_NOT;
}

static void read_contents(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    if (layer->kind == RW_LAYER_TILES) {
        rw_read_cells(reading, element, layer);
    } else if (layer->kind == RW_LAYER_OBJECTS) {
        rw_read_objects(reading, element, layer);
    } else {
        layer->image = rw_read_image(reading, element);
        layer->repeats_x = rw_read_flag(element, "repeatx", false);
        layer->repeats_y = rw_read_flag(element, "repeaty", false);
    }
}

static void read_layers(rw_reading *reading, const rw_element *parent, const rw_map_layer *around) {
    static const char *const kinds[] = {[RW_LAYER_TILES] = "layer",
                                        [RW_LAYER_OBJECTS] = "objectgroup",
                                        [RW_LAYER_IMAGE] = "imagelayer",
                                        "group"};
    for (const rw_element *each = parent->first; each && reading->status == RW_OK;
         each = each->next) {
        size_t kind = 0;
        while (kind < RW_COUNT(kinds) && !rw_element_is(each, kinds[kind]))
            kind++;
        if (kind == RW_COUNT(kinds))
            continue;
        rw_map_layer layer = *around;
        read_manner(reading, each, &layer);
        read_solidity(reading, each, &layer);
        if (kind > RW_LAYER_IMAGE) {
            read_layers(reading, each, &layer);
            continue;
        }
        layer.kind = (rw_layer_kind)kind;
        read_contents(reading, each, &layer);
        rw_reading_check(reading, rw_array_push(reading->allocator, &reading->layers, layer));
    }
}

static void include_tile(rw_reading *reading, rw_tile_ref tile) {
    rw_tiled_map *map = reading->map;
    const rw_tile *details = rw_tile_details(tile);
    rw_vec2 size = rw_rect_size(rw_tile_fill(tile).source);
    rw_shard whole = {.corners = {{0, 0}, {size.x, 0}, size, {0, size.y}}};
    uint32_t count = details ? details->shards.count : 0;
    if (!rw_reading_spend(reading, 16 * sizeof(rw_shard) * (count + 1)))
        return;
    for (uint32_t flips = 0; flips < 8; flips++) {
        tile.flips = flips * RW_CELL_FLIP_DIAGONAL;
        rw_frame frame = rw_frame_in_cell(&map->lattice, (rw_vec2){0, 0}, tile, size);
        for (uint32_t i = 0; i <= count; i++) {
            rw_shard placed =
                rw_shard_placed(i < count ? &details->shards.items[i] : &whole, &frame, size);
            rw_rect *reach = i < count ? &map->solid_reach : &map->reach;
            *reach = rw_rect_union(*reach, rw_rect_around(placed.corners, 4));
        }
    }
}

/* A script may put any tile anywhere, flipped in any way. */
static void measure_reach(rw_reading *reading) {
    rw_tiled_map *map = reading->map;
    map->reach = (rw_rect){{0, -map->lattice.cell_size.y}, {map->lattice.cell_size.x, 0}};
    map->solid_reach = map->reach;
    for (uint32_t i = 0; i < map->tileset_count && reading->status == RW_OK; i++) {
        const rw_tileset *set = map->tilesets[i].tileset;
        include_tile(reading, (rw_tile_ref){.tileset = set, .id = UINT32_MAX});
        for (uint32_t j = 0; j < set->tile_count; j++)
            include_tile(reading, (rw_tile_ref){.tileset = set, .id = set->tiles[j].id});
    }
}

RW_COMPARE_BY(compare_first_numbers, rw_tileset_use, first_number)

static void read_tilesets(rw_reading *reading, const rw_element *root) {
    rw_tileset_use *uses =
        rw_reading_allocate(reading, rw_element_count(root, "tileset"), sizeof *uses);
    uint32_t count = 0;
    for (const rw_element *each = root->first; uses && each; each = each->next) {
        if (!rw_element_is(each, "tileset"))
            continue;
        uses[count].first_number =
            (uint32_t)rw_read_whole(reading, each, "firstgid", NAN, 1, RW_CELL_NUMBER);
        uses[count++].tileset = rw_read_tileset(reading, each);
    }
    if (!uses || reading->status != RW_OK)
        return;
    rw_sort(uses, count, sizeof *uses, compare_first_numbers);
    reading->map->tilesets = uses;
    reading->map->tileset_count = count;
    measure_reach(reading);
}

static void read_lattice(rw_reading *reading, const rw_element *root, rw_lattice *lattice) {
    const char *orientation = rw_element_value(root, "orientation");
    lattice->is_isometric = rw_read_is(root, "orientation", "isometric");
    if (orientation && !lattice->is_isometric && !rw_read_is(root, "orientation", "orthogonal"))
        rw_reading_fail(
            reading, root,
            "the map's orientation is %.40s; only orthogonal and isometric maps can be used",
            orientation);
    lattice->columns = (int32_t)rw_read_whole(reading, root, "width", NAN, 0, RW_FARTHEST_CELL);
    lattice->rows = (int32_t)rw_read_whole(reading, root, "height", NAN, 0, RW_FARTHEST_CELL);
    lattice->cell_size.x = rw_read_whole(reading, root, "tilewidth", NAN, 1, RW_MAX_IMAGE_SIDE);
    lattice->cell_size.y = rw_read_whole(reading, root, "tileheight", NAN, 1, RW_MAX_IMAGE_SIDE);
}

static void read_map(rw_reading *reading, const rw_element *root, rw_tiled_map *map) {
    static const rw_map_layer plain = {
        .parallax = {1, 1}, .tint = {1, 1, 1, 1}, .is_visible = true};
    const char *order = rw_element_value(root, "renderorder");
    read_lattice(reading, root, &map->lattice);
    map->mark = rw_hash_bytes(0, root->document->text, root->document->length);
    map->is_infinite = rw_read_flag(root, "infinite", false);
    map->draws_leftward = order && strstr(order, "left");
    map->draws_upward = order && strstr(order, "up");
    map->range = map->is_infinite
                     ? RW_EMPTY_RANGE
                     : (rw_range){.high = {map->lattice.columns - 1, map->lattice.rows - 1}};
    map->parallax_origin = rw_read_point(reading, root, "parallaxoriginx", "parallaxoriginy");
    map->type = rw_reading_keep(reading, rw_element_value(root, "class"));
    if (rw_element_value(root, "backgroundcolor"))
        map->background = rw_read_color(reading, root, "backgroundcolor");
    if (map->background.a > 0)
        rw_reading_warn(reading, root,
                        "the map's background colour is not drawn; give it to the scene's "
                        "`lighting`, and clear it in Tiled");
    map->properties = rw_read_classed_properties(reading, root, "map");
    read_tilesets(reading, root);
    read_layers(reading, root, &plain);
    rw_map_layer *layers = rw_reading_allocate(reading, reading->layers.count, sizeof *layers);
    for (; layers && map->layer_count < reading->layers.count; map->layer_count++)
        layers[map->layer_count] = reading->layers.items[map->layer_count];
    map->layers = layers;
}

static rw_status load(rw_asset_job *job) {
    const rw_allocator *allocator = rw_engine_allocator(job->engine);
    rw_reading reading = {.job = job, .allocator = allocator, .scratch.allocator = allocator};
    reading.map = rw_reading_allocate(&reading, 1, sizeof *reading.map);
    const rw_element *root = reading.map ? rw_reading_open(&reading, NULL, "map") : NULL;
    if (root) {
        rw_reading_open_all(&reading, root);
        rw_read_project(&reading, root);
        read_map(&reading, root, reading.map);
    }
    job->result = reading.map;
    rw_reading_free(&reading);
    return reading.status;
}

const rw_tiled_map *rw_tiled_map_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "map", .load = load};
    return path && *path ? rw_asset_get(rw_engine_assets(engine), &kind, path, path) : NULL;
}
