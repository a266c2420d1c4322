/* Paints sprites and flat shapes. */
#include "modules/render/sprites/sprites.h"

#include "modules/render/components.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/transform.h"

#include <string.h>

static double reach_of(double start, double length, uint32_t whole) {
    double rest = whole > start ? whole - start : 0;
    return length > 0 && length < rest ? length : rest;
}

/* The texels of the sprite's frame. */
static rw_rect source_of(const rw_sprite *sprite, const rw_image *image) {
    int64_t columns = (int64_t)sprite->grid.x;
    int64_t frame = sprite->frame % rw_sprite_frame_count(sprite);
    int64_t row = frame / columns;
    rw_vec4 region = sprite->region;
    rw_vec2 size = {reach_of(region.x, region.z, image->width) / (double)columns,
                    reach_of(region.y, region.w, image->height) / floor(sprite->grid.y)};
    rw_vec2 low = {region.x + (double)(frame % columns) * size.x, region.y + (double)row * size.y};
    return (rw_rect){low, {low.x + size.x, low.y + size.y}};
}

/* The size of an image that failed is not known, so its placeholder takes that of 100 pixels at
 * the default scale, but never fewer than 16 pixels. */
static rw_vec2 size_of(const rw_sprite *sprite, const rw_image *image) {
    rw_rect source = source_of(sprite, image);
    rw_vec2 pixels = {source.high.x - source.low.x, source.high.y - source.low.y};
    if (image->is_placeholder)
        pixels.x = pixels.y = fmax(sprite->pixels_per_unit, 16);
    return (rw_vec2){pixels.x / sprite->pixels_per_unit, pixels.y / sprite->pixels_per_unit};
}

/* False if there is nothing to show. */
static bool cover_of(const rw_sprite *sprite, const rw_image *image, rw_rect *rect) {
    if (!image || !sprite->visible)
        return false;
    rw_vec2 size = size_of(sprite, image);
    rw_vec2 pivot = {sprite->flip_x ? 1 - sprite->pivot.x : sprite->pivot.x,
                     sprite->flip_y ? 1 - sprite->pivot.y : sprite->pivot.y};
    *rect = (rw_rect){{-pivot.x * size.x, -pivot.y * size.y},
                      {(1 - pivot.x) * size.x, (1 - pivot.y) * size.y}};
    return size.x > 0 && size.y > 0;
}

static bool sprite_extent(rw_node node, rw_rect *rect, void *user) {
    const rw_sprites *sprites = user;
    const rw_sprite *sprite = rw_node_get(sprites->world, node, sprites->sprite);
    return cover_of(sprite, rw_image_get(rw_engine_assets(sprites->engine), sprite->texture), rect);
}

/* Neighbours are often copies of one. */
static bool have_same_bytes(const void *first, const void *second) {
    return memcmp(first, second, sizeof(rw_sprite)) == 0;
}

static void paint_sprite_batch(rw_world *world, const rw_batch *batch, void *user) {
    rw_canvas *canvas = user;
    const rw_affine *affines = rw_world_affines(world);
    const rw_sprite *column = batch->columns[0];
    const rw_color *colors = batch->columns[1];
    rw_fill fill = {0};
    rw_rect rect;
    bool shows = false;
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        const rw_sprite *sprite = &column[row];
        /* Equal strings of components are one string. */
        if (row == 0 || sprite->texture != sprite[-1].texture)
            fill.image = rw_image_get(rw_engine_assets(canvas->engine), sprite->texture);
        if (row == 0 || !have_same_bytes(sprite, sprite - 1)) {
            shows = cover_of(sprite, fill.image, &rect);
            fill.source = shows ? source_of(sprite, fill.image) : fill.source;
            fill.filter = sprite->filter;
            fill.flips = (sprite->flip_x ? RW_FLIP_X : 0) | (sprite->flip_y ? RW_FLIP_Y : 0);
        }
        if (!shows)
            continue;
        rw_node node = batch->nodes.items[row];
        fill.color = colors ? colors[row] : rw_default_color;
        rw_canvas_begin_group(canvas, node, sprite->order, affines[node.index].position);
        rw_canvas_add_rect(canvas, &affines[node.index], rect, &fill);
    }
}

static void paint_sprites(rw_canvas *canvas, void *user) {
    const rw_sprites *sprites = user;
    rw_query_each(sprites->sprites, paint_sprite_batch, canvas);
}

static bool shape_cover(const rw_shape2d *shape, rw_rect *rect) {
    bool is_circle = shape->kind == RW_SHAPE2D_CIRCLE;
    rw_vec2 half = is_circle ? (rw_vec2){shape->radius, shape->radius} : shape->half_extents;
    *rect = (rw_rect){{-half.x, -half.y}, half};
    return shape->visible && half.x > 0 && half.y > 0;
}

static bool shape_extent(rw_node node, rw_rect *rect, void *user) {
    const rw_sprites *sprites = user;
    return shape_cover(rw_node_get(sprites->world, node, sprites->shape2d), rect);
}

static void paint_shape_batch(rw_world *world, const rw_batch *batch, void *canvas) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_shape2d *shapes = batch->columns[0];
    const rw_color *colors = batch->columns[1];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_rect rect;
        if (!shape_cover(&shapes[row], &rect))
            continue;
        rw_node node = batch->nodes.items[row];
        rw_quad quad = rw_quad_over(&affines[node.index], rect);
        quad.fill.color = colors ? colors[row] : rw_default_color;
        quad.fill.filter = RW_FILTER_LINEAR;
        quad.is_round = shapes[row].kind == RW_SHAPE2D_CIRCLE;
        rw_canvas_begin_group(canvas, node, shapes[row].order, affines[node.index].position);
        rw_canvas_add_quad(canvas, &quad);
    }
}

static void paint_shapes(rw_canvas *canvas, void *user) {
    const rw_sprites *sprites = user;
    rw_query_each(sprites->shapes, paint_shape_batch, canvas);
}

static rw_status add_painter(rw_sprites *sprites, rw_painter painter, rw_component color,
                             rw_query **query) {
    const rw_term terms[] = {{.component = painter.component},
                             {.component = color, .match = RW_OPTIONAL}};
    painter.user = sprites;
    rw_status status = rw_query_create(sprites->world, terms, RW_COUNT(terms), query);
    return status == RW_OK ? rw_drawing_add_painter(sprites->engine, &painter) : status;
}

static const rw_format image_format = {
    .properties = (const char *const[]){"sprite.texture", "material.texture",
                                        "material.normal_texture", NULL},
    .check = rw_image_check,
    .extensions =
        (const char *const[]){".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga", NULL},
};

rw_status rw_sprites_open(rw_sprites *sprites, rw_engine *engine, rw_component color) {
    *sprites = (rw_sprites){.engine = engine, .world = rw_engine_world(engine)};
    rw_status status = rw_sprites_register(sprites);
    const rw_painter of_shapes = {paint_shapes, .extent = shape_extent,
                                  .component = sprites->shape2d};
    const rw_painter of_sprites = {paint_sprites, .extent = sprite_extent,
                                   .component = sprites->sprite};
    if (status == RW_OK)
        status = add_painter(sprites, of_shapes, color, &sprites->shapes);
    if (status == RW_OK)
        status = add_painter(sprites, of_sprites, color, &sprites->sprites);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &image_format);
    return status == RW_OK ? rw_flipbooks_open(sprites) : status;
}
