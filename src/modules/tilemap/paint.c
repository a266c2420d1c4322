/* Hands the renderer the tiles that are in view. */
#include "modules/tilemap/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

enum {
    PLACEHOLDER_SIDE = 128, /* in the map's pixels */
    MOST_REPEATS = 256,     /* of an image, each way */
};

typedef struct painting {
    rw_tilemaps *tilemaps;
    rw_canvas *canvas;
    const rw_tilemap *tilemap;
    const rw_level *level;
    rw_placement placement;
    rw_color color;
    rw_vec2 centre; /* of the view, on the map */
    rw_rect seen;

    /* Of the layer in hand. */
    rw_vec2 offset;
    rw_color tint;
    rw_blend blend;
} painting;

/* Neighbours' corners come out of the same sums, so no seam opens between them. */
static void paint(const painting *work, const rw_frame *frame, rw_fill fill) {
    static const rw_vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    rw_quad quad = {.fill = fill};
    quad.fill.color = work->tint;
    quad.fill.blend = work->blend;
    quad.fill.filter = (rw_filter)work->tilemap->filter;
    for (int i = 0; i < 4; i++) {
        rw_vec2 point = rw_frame_point(frame, corners[i]);
        quad.corners[i] = rw_placement_point(
            &work->placement, (rw_vec2){point.x + work->offset.x, point.y + work->offset.y});
    }
    rw_canvas_add_quad(work->canvas, &quad);
}

static rw_tile_ref as_shown(const painting *work, rw_tile_ref tile) {
    return rw_tile_at_time(tile, rw_engine_time(work->tilemaps->engine)->now);
}

static rw_rect seen_of_layer(const painting *work) {
    return rw_rect_moved(work->seen, (rw_vec2){-work->offset.x, -work->offset.y});
}

static int compare_for_drawing(const void *first, const void *second, void *user) {
    const rw_tiled_map *map = user;
    rw_place one = ((const rw_placed_cell *)first)->place;
    rw_place other = ((const rw_placed_cell *)second)->place;
    int32_t right = one.x - other.x;
    int32_t down = one.y - other.y;
    if (map->lattice.is_isometric)
        return right + down != 0 ? right + down : right;
    if (down != 0)
        return map->draws_upward ? -down : down;
    return map->draws_leftward ? -right : right;
}

static bool can_overlap(const rw_tiled_map *map) {
    rw_vec2 reach = rw_rect_size(map->reach);
    return map->lattice.is_isometric || reach.x > map->lattice.cell_size.x ||
           reach.y > map->lattice.cell_size.y;
}

static void paint_tiles(const painting *work, uint32_t layer) {
    rw_tilemaps *tilemaps = work->tilemaps;
    const rw_tiled_map *map = work->level->map;
    rw_range range = rw_cells_reaching(&map->lattice, map->reach, seen_of_layer(work));
    work->canvas->failed |= !rw_level_gather(tilemaps, work->level, layer, range);
    if (tilemaps->cells.count > 1 && can_overlap(map))
        rw_sort_with(tilemaps->cells.items, tilemaps->cells.count, sizeof(rw_placed_cell),
                     compare_for_drawing, (void *)map);
    for (uint32_t i = 0; i < tilemaps->cells.count; i++) {
        rw_placed_cell placed = tilemaps->cells.items[i];
        rw_tile_ref tile = as_shown(work, rw_tile_of_cell(map, placed.cell));
        rw_fill fill = rw_tile_fill(tile);
        rw_frame frame = rw_frame_in_cell(&map->lattice, rw_cell_foot(&map->lattice, placed.place),
                                          tile, rw_rect_size(fill.source));
        paint(work, &frame, fill);
    }
}

static void paint_objects(painting *work, const rw_map_layer *layer) {
    float opacity = work->tint.a;
    rw_rect seen = seen_of_layer(work);
    for (uint32_t i = 0; i < layer->picture_count; i++) {
        const rw_map_object *object = layer->pictures[i];
        if (!rw_rects_touch(object->bounds, seen))
            continue;
        work->tint.a = opacity * (float)object->opacity;
        rw_fill fill = rw_tile_fill(as_shown(work, object->tile));
        rw_frame frame =
            rw_frame_of_picture(&work->level->map->lattice, object, rw_rect_size(fill.source));
        paint(work, &frame, fill);
    }
}

/* The first and the last copy along one axis. A view to the horizon gets those around its centre.
 */
static rw_vec2 copies_within(bool repeats, rw_vec2 span, double centre, double size) {
    double middle = floor(rw_clamp(centre, span.x, span.y) / size);
    if (!repeats)
        return (rw_vec2){0, 0};
    return (rw_vec2){fmax(floor(span.x / size), middle - MOST_REPEATS),
                     fmin(floor(span.y / size), middle + MOST_REPEATS)};
}

static void paint_image(const painting *work, const rw_map_layer *layer) {
    rw_rect seen = seen_of_layer(work);
    rw_vec2 size = {layer->image->width, layer->image->height};
    rw_vec2 across = copies_within(layer->repeats_x, (rw_vec2){seen.low.x, seen.high.x},
                                   work->centre.x - work->offset.x, size.x);
    rw_vec2 down = copies_within(layer->repeats_y, (rw_vec2){seen.low.y, seen.high.y},
                                 work->centre.y - work->offset.y, size.y);
    for (int row = 0; row <= down.y - down.x; row++) {
        for (int column = 0; column <= across.y - across.x; column++) {
            rw_frame frame = {
                {(across.x + column) * size.x, (down.x + row) * size.y}, {size.x, 0}, {0, size.y}};
            paint(work, &frame, (rw_fill){.image = layer->image});
        }
    }
}

static void enter_layer(painting *work, const rw_map_layer *layer) {
    rw_vec2 origin = work->level->map->parallax_origin;
    rw_color color = work->color;
    work->offset = layer->offset;
    work->blend = layer->blend;
    if (work->tilemap->parallax) {
        work->offset.x += (work->centre.x - origin.x) * (1 - layer->parallax.x);
        work->offset.y += (work->centre.y - origin.y) * (1 - layer->parallax.y);
    }
    work->tint = (rw_color){color.r * layer->tint.r, color.g * layer->tint.g,
                            color.b * layer->tint.b, color.a * layer->tint.a};
}

static int64_t order_of(const rw_tilemap *tilemap, const rw_map_layer *layer) {
    int64_t sum;
    return __builtin_add_overflow(tilemap->order, layer->order, &sum) ? tilemap->order : sum;
}

static void paint_layers(painting *work) {
    const rw_level *level = work->level;
    for (uint32_t i = 0; i < level->map->layer_count; i++) {
        const rw_map_layer *layer = &level->map->layers[i];
        if (!level->layers[i].is_visible)
            continue;
        enter_layer(work, layer);
        rw_canvas_begin_group(work->canvas, level->node, order_of(work->tilemap, layer),
                              work->placement.node.position);
        if (layer->kind == RW_LAYER_TILES)
            paint_tiles(work, i);
        else if (layer->kind == RW_LAYER_OBJECTS)
            paint_objects(work, layer);
        else if (layer->image)
            paint_image(work, layer);
    }
}

static void paint_placeholder(painting *work, rw_node node) {
    rw_frame frame = {{0, 0}, {PLACEHOLDER_SIDE, 0}, {0, PLACEHOLDER_SIDE}};
    work->tint = (rw_color){1, 1, 1, 1};
    rw_canvas_begin_group(work->canvas, node, work->tilemap->order, work->placement.node.position);
    paint(work, &frame, (rw_fill){.image = &rw_checker_image});
}

/* Between metres and pixels, whose Y runs the other way. */
static rw_rect rescaled(rw_rect rect, double factor) {
    return (rw_rect){{rect.low.x * factor, -rect.high.y * factor},
                     {rect.high.x * factor, -rect.low.y * factor}};
}

static bool names_a_map(const rw_tilemap *tilemap) {
    return tilemap->map && *tilemap->map;
}

static void paint_node(rw_tilemaps *tilemaps, rw_canvas *canvas, rw_node node,
                       const rw_tilemap *tilemap, rw_color color) {
    painting work = {tilemaps,
                     canvas,
                     tilemap,
                     rw_level_of(tilemaps, node),
                     rw_placement_of(tilemaps->world, node, tilemap),
                     .color = color};
    if (!work.level) {
        if (names_a_map(tilemap))
            paint_placeholder(&work, node);
        return;
    }
    const double farthest = 1e12 / tilemap->pixels_per_unit;
    rw_rect seen = {{-farthest, -farthest}, {farthest, farthest}};
    if (!rw_placement_pixel(&work.placement, canvas->view.position, &work.centre) ||
        !rw_canvas_visible_part(canvas, &work.placement.node, &seen))
        return;
    work.seen = rw_rect_widened(rescaled(seen, tilemap->pixels_per_unit), 1);
    paint_layers(&work);
}

typedef struct visit {
    rw_tilemaps *tilemaps;
    rw_canvas *canvas;
} visit;

static void paint_batch(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    const visit *visiting = user;
    const rw_tilemap *column = batch->columns[0];
    const rw_color *colors = visiting->tilemaps->color ? batch->columns[1] : NULL;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        paint_node(visiting->tilemaps, visiting->canvas, batch->nodes.items[row], &column[row],
                   colors ? colors[row] : (rw_color){1, 1, 1, 1});
}

static void paint_world(rw_canvas *canvas, void *user) {
    rw_tilemaps *tilemaps = user;
    rw_query_each(tilemaps->query, paint_batch, &(visit){tilemaps, canvas});
}

static bool find_extent(rw_node node, rw_rect *rect, void *user) {
    rw_tilemaps *tilemaps = user;
    const rw_tilemap *tilemap = rw_node_get(tilemaps->world, node, tilemaps->tilemap);
    const rw_level *level = rw_level_of(tilemaps, node);
    rw_rect pixels = {.high = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE}};
    if (level)
        pixels = rw_lattice_bounds(&level->map->lattice, rw_level_range(level));
    *rect = rescaled(pixels, 1 / tilemap->pixels_per_unit);
    return names_a_map(tilemap);
}

rw_status rw_tilemaps_add_painter(rw_tilemaps *tilemaps) {
    const rw_term terms[] = {{.component = tilemaps->tilemap},
                             {.component = tilemaps->color, .match = RW_OPTIONAL}};
    const rw_painter painter = {.paint_world = paint_world,
                                .extent = find_extent,
                                .component = tilemaps->tilemap,
                                .user = tilemaps};
    rw_status status =
        rw_query_create(tilemaps->world, terms, tilemaps->color ? 2 : 1, &tilemaps->query);
    return status == RW_OK ? rw_drawing_add_painter(tilemaps->engine, &painter) : status;
}
