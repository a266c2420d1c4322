#include "modules/render/sprites/sprites.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#define ORDER_DOC                                                                                  \
    "A higher order is drawn over a lower. Within one, the nearer is, and then the later in the "  \
    "scene."

static const rw_property shape2d_properties[] = {
    {RW_FIELD(rw_shape2d, kind, RW_TYPE_ENUM), .flags = RW_PROPERTY_SHORTHAND, .alias = "source",
     .options = (const char *const[]){"rect|rectangle", "circle", NULL}, .doc = "The form."},
    {RW_FIELD(rw_shape2d, half_extents, RW_TYPE_VEC2), .flags = RW_PROPERTY_MIN, .kinds = "rect",
     .doc = "Half the size of a rect."},
    {RW_FIELD(rw_shape2d, radius, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN, .alias = "r",
     .kinds = "circle", .doc = "The radius of a circle."},
    {RW_FIELD(rw_shape2d, order, RW_TYPE_INT), .doc = ORDER_DOC},
    {RW_FIELD(rw_shape2d, visible, RW_TYPE_BOOL),
     .doc = "False hides this shape, but not the node's children."},
};

static const rw_component_def shape2d_def = {
    .key = "shape2d",
    .doc = "A flat, unlit shape in the node's XY plane, in its `color`.",
    RW_STRUCT(rw_shape2d, shape2d_properties),
    .defaults = &(const rw_shape2d){.half_extents = {0.5, 0.5}, .radius = 0.5, .visible = true},
};

static const rw_property sprite_properties[] = {
    {RW_FIELD(rw_sprite, texture, RW_TYPE_ASSET), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "An image file."},
    {RW_FIELD(rw_sprite, region, RW_TYPE_VEC4), .flags = RW_PROPERTY_MIN,
     .doc = "The part to show: x, y, width and height, in pixels from the top left. A width or "
            "height of 0 reaches to the image's edge."},
    {RW_FIELD(rw_sprite, pivot, RW_TYPE_VEC2),
     .doc =
         "The point that lies at the node: [0, 0] is the bottom left, and [1, 1] the top right."},
    {RW_FIELD(rw_sprite, pixels_per_unit, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .doc = "How many of the image's pixels make a metre."},
    {RW_FIELD(rw_sprite, order, RW_TYPE_INT), .doc = ORDER_DOC},
    {RW_FIELD(rw_sprite, flip_x, RW_TYPE_BOOL), .doc = "Mirrors left and right, about the pivot."},
    {RW_FIELD(rw_sprite, flip_y, RW_TYPE_BOOL), .doc = "Mirrors top and bottom, about the pivot."},
    {RW_FIELD(rw_sprite, filter, RW_TYPE_ENUM), .options = rw_filter_names,
     .doc = "Nearest keeps pixel art crisp. Linear smooths."},
    {RW_FIELD(rw_sprite, grid, RW_TYPE_VEC2), .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = 1,
     .max = RW_MAX_IMAGE_SIDE, .doc = "The columns and rows that cut the region into frames."},
    {RW_FIELD(rw_sprite, frame, RW_TYPE_INT), .flags = RW_PROPERTY_MIN,
     .doc = "Counted from 0, row by row from the top left. Past the last, it wraps."},
    {RW_FIELD(rw_sprite, visible, RW_TYPE_BOOL),
     .doc = "False hides this sprite, but not the node's children."},
};

static const rw_component_def sprite_def = {
    .key = "sprite",
    .doc = "An unlit image in the node's XY plane. The node's `color` tints it.",
    .aliases = (const char *const[]){"sprite_renderer", NULL},
    RW_STRUCT(rw_sprite, sprite_properties),
    .defaults =
        &(const rw_sprite){
            .pivot = {0.5, 0.5}, .pixels_per_unit = 100, .grid = {1, 1}, .visible = true},
};

static const rw_property flipbook_properties[] = {
    {RW_FIELD(rw_flipbook, fps, RW_TYPE_FLOAT),
     .flags = RW_PROPERTY_SHORTHAND | RW_PROPERTY_MIN | RW_PROPERTY_MAX, .max = 1e6,
     .doc = "Frames a second."},
    {RW_FIELD(rw_flipbook, first, RW_TYPE_INT), .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX,
     .max = INT32_MAX,
     .doc = "The frame that it starts from. A new `first` or `last` restarts it."},
    {RW_OPTIONAL_FIELD(rw_flipbook, last, RW_TYPE_INT), .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX,
     .max = INT32_MAX,
     .doc = "The frame that it ends on; unless given, the sheet's last. Below `first`, it runs "
            "backward."},
    {RW_FIELD(rw_flipbook, looped, RW_TYPE_BOOL),
     .doc = "False stays on the last frame, and sends the node the event `flipbook_finished`."},
    {RW_FIELD(rw_flipbook, playing, RW_TYPE_BOOL),
     .doc = "False holds it where it is. It becomes false at the end of one that is not looped, "
            "and true then plays it again."},
    {RW_FIELD(rw_flipbook, finished, RW_TYPE_BOOL), .flags = RW_PROPERTY_READONLY,
     .doc = "Whether it has stopped at its end."},
};

static const rw_component_def flipbook_def = {
    .key = "flipbook",
    .doc = "Steps the `frame` of the node's sprite.",
    RW_STRUCT(rw_flipbook, flipbook_properties),
    .defaults = &(const rw_flipbook){.fps = 12, .looped = true, .playing = true},
};

/* So that a missing file is reported in a run that draws nothing, too. */
static void load_texture(rw_world *world, rw_node node, void *data, void *engine) {
    const rw_sprite *sprite = data;
    (void)world, (void)node;
    if (rw_assets_are_wanted(rw_engine_assets(engine)))
        rw_image_get(rw_engine_assets(engine), sprite->texture);
}

static void inherit_last(void *user, rw_node node, const rw_property *property, void *copy) {
    const rw_sprites *sprites = user;
    rw_flipbook *book = copy;
    (void)property;
    book->last = rw_flipbook_last(book, rw_node_get(sprites->world, node, sprites->sprite));
}

rw_status rw_sprites_register(rw_sprites *sprites) {
    rw_component_def sprite = sprite_def;
    sprite.attach = load_texture;
    sprite.change = load_texture;
    sprite.user = sprites->engine;
    rw_status status = rw_engine_register_builtin(sprites->engine, RW_BUILTIN_SHAPE2D, &shape2d_def,
                                                  &sprites->shape2d);
    if (status == RW_OK)
        status = rw_engine_register_builtin(sprites->engine, RW_BUILTIN_SPRITE, &sprite,
                                            &sprites->sprite);
    if (status == RW_OK)
        status = rw_engine_register_builtin(sprites->engine, RW_BUILTIN_FLIPBOOK, &flipbook_def,
                                            &sprites->flipbook);
    if (status == RW_OK)
        rw_schema_set_inherit(sprites->world, sprites->flipbook, inherit_last, sprites);
    return status;
}
