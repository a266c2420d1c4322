/* The component, and the plugin's setup. */
#include "modules/tilemap/tilemap.h"

#include "core/base/maths.h"
#include "modules/tilemap/state.h"
#include "modules/tilemap/tiled/document.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"
#include "rowan/transform.h"

static const rw_property properties[] = {
    {RW_FIELD(rw_tilemap, map, RW_TYPE_ASSET), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "A Tiled map, in TMX or JSON, orthogonal or isometric."},
    {RW_FIELD(rw_tilemap, pixels_per_unit, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .doc = "How many of its pixels make a metre."},
    {RW_FIELD(rw_tilemap, order, RW_TYPE_INT),
     .doc = "As of a sprite. A layer's own property `order` is added to it."},
    {RW_FIELD(rw_tilemap, filter, RW_TYPE_ENUM), .options = rw_filter_names,
     .doc = "As of a sprite."},
    {RW_FIELD(rw_tilemap, collision, RW_TYPE_BOOL),
     .doc = "Whether its collision shapes are solid, in 2D."},
    {RW_FIELD(rw_tilemap, friction, RW_TYPE_FLOAT), RW_RANGE(0, 10),
     .doc = "As of a `collider2d`."},
    {RW_FIELD(rw_tilemap, restitution, RW_TYPE_FLOAT), RW_RANGE(0, 1),
     .doc = "As of a `collider2d`."},
    {RW_FIELD(rw_tilemap, parallax, RW_TYPE_BOOL),
     .doc = "Whether layers scroll by their parallax factors."},
};

rw_placement rw_placement_of(rw_world *world, rw_node node, const rw_tilemap *tilemap) {
    return (rw_placement){rw_node_world_affine(world, node), tilemap->pixels_per_unit};
}

rw_vec3 rw_placement_point(const rw_placement *placement, rw_vec2 pixel) {
    double unit = placement->pixels_per_unit;
    return rw_affine_point(&placement->node, (rw_vec3){pixel.x / unit, -pixel.y / unit, 0});
}

/* A flat thing may well have no scale in Z. */
bool rw_placement_pixel(const rw_placement *placement, rw_vec3 position, rw_vec2 *pixel) {
    rw_affine solid = placement->node;
    rw_vec3 local = {0, 0, 0};
    solid.z_axis = rw_vec3_to_floats(rw_vec3_normalized(
        rw_vec3_cross(rw_vec3_from_floats(solid.x_axis), rw_vec3_from_floats(solid.y_axis))));
    bool has_area = rw_affine_inverse_point(&solid, position, &local);
    *pixel = (rw_vec2){local.x * placement->pixels_per_unit, -local.y * placement->pixels_per_unit};
    return has_area && isfinite(pixel->x + pixel->y);
}

void rw_tilemap_offer_ground(rw_tilemaps *tilemaps, rw_node node, const rw_tilemap *tilemap) {
    double pixel = 1 / tilemap->pixels_per_unit;
    rw_collision_chunks ground = {
        rw_ground_chunks, tilemaps, {pixel, -pixel}, tilemap->friction, tilemap->restitution};
    if (!tilemap->collision || !rw_node_takes_part(tilemaps->world, node) ||
        !rw_node_enabled(tilemaps->world, node, tilemaps->tilemap))
        rw_node_remove(tilemaps->world, node, tilemaps->collision_chunks);
    else if (rw_node_set(tilemaps->world, node, tilemaps->collision_chunks, &ground) ==
             RW_NO_MEMORY)
        rw_report(rw_engine_diagnostics(tilemaps->engine), RW_ERROR, (rw_location){0},
                  "node '%s': out of memory for its map", rw_node_name(tilemaps->world, node));
}

/* The map is loaded at once, so that a fault shows in a game that is never drawn. */
static void on_change(rw_world *world, rw_node node, void *data, void *user) {
    rw_tilemaps *tilemaps = user;
    if (!rw_assets_are_wanted(rw_engine_assets(tilemaps->engine)) ||
        !rw_node_takes_part(world, node))
        return;
    rw_level_of(tilemaps, node);
    rw_tilemap_offer_ground(tilemaps, node, data);
}

static void on_deactivate(rw_world *world, rw_node node, void *data, void *user) {
    (void)data;
    const rw_tilemaps *tilemaps = user;
    rw_node_remove(world, node, tilemaps->collision_chunks);
}

static void on_detach(rw_world *world, rw_node node, void *data, void *tilemaps) {
    (void)world, (void)data;
    rw_level_drop(tilemaps, node.index);
}

static void list_held(rw_assets *assets, void *user) {
    const rw_tilemaps *tilemaps = user;
    for (uint32_t i = 0; i < tilemaps->levels.count; i++) {
        if (tilemaps->levels.items[i])
            rw_asset_hold(assets, tilemaps->levels.items[i]->map);
    }
}

static void check_map(rw_engine *engine, const char *named) {
    rw_tiled_map_get(engine, named);
}

static rw_status register_component(rw_tilemaps *tilemaps) {
    static const rw_tilemap defaults = {
        .pixels_per_unit = 100, .collision = true, .parallax = true, .friction = 0.5};
    const rw_component_def def = {
        .key = "tilemap",
        .doc = "A Tiled map in the node's XY plane, with its top left corner at the origin. It is "
               "unlit, and `color` tints it.",
        .aliases = (const char *const[]){"TiledRenderer", NULL},
        RW_STRUCT(rw_tilemap, properties),
        .defaults = &defaults,
        .activate = on_change,
        .change = on_change,
        .deactivate = on_deactivate,
        .detach = on_detach,
        .user = tilemaps,
    };
    return tilemaps->collision_chunks
               ? rw_engine_register_builtin(tilemaps->engine, RW_BUILTIN_TILEMAP, &def,
                                            &tilemaps->tilemap)
               : RW_NO_MEMORY;
}

static rw_status setup(rw_engine *engine, void *state) {
    static const char *const naming[] = {"tilemap.map", NULL};
    static const char *const extensions[] = {".tmx", ".tmj",  ".tsx",           ".tsj", ".tx",
                                             ".tj",  ".json", ".tiled-project", NULL};
    static const rw_format format = {.properties = naming,
                                     .check = check_map,
                                     .extensions = extensions,
                                     .unnamed_extension = ".tiled-project",
                                     .relink = rw_tiled_document_relink};
    rw_tilemaps *tilemaps = state;
    *tilemaps =
        (rw_tilemaps){.engine = engine,
                      .world = rw_engine_world(engine),
                      .allocator = rw_engine_allocator(engine),
                      .collision_chunks = rw_engine_builtin(engine, RW_BUILTIN_COLLISION_CHUNKS),
                      .color = rw_engine_builtin(engine, RW_BUILTIN_COLOR),
                      .tracer.allocator = rw_engine_allocator(engine)};
    rw_status status = register_component(tilemaps);
    if (status == RW_OK)
        status = rw_tilemaps_add_painter(tilemaps);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &format);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){list_held, .user = tilemaps});
    return status == RW_OK ? rw_tilemaps_add_operations(tilemaps) : status;
}

static void teardown(rw_engine *engine, void *state) {
    (void)engine;
    rw_tilemaps *tilemaps = state;
    rw_array_free(tilemaps->allocator, &tilemaps->levels);
    rw_array_free(tilemaps->allocator, &tilemaps->cells);
    rw_array_free(tilemaps->allocator, &tilemaps->projects.paths);
    rw_arena_free(&tilemaps->projects.arena);
    rw_tracer_free(&tilemaps->tracer);
}

const rw_plugin rw_tilemap_plugin = {"tilemap", sizeof(rw_tilemaps), setup, teardown};
