/* The components, and the height field that physics and drawing see of each terrain. */
#include "modules/terrain/terrain.h"

#include "core/base/maths.h"
#include "modules/terrain/state.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/images.h"
#include "rowan/extend/operations.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"
#include "rowan/transform.h"

enum {
    LARGEST_SIZE = 1000000,
};

/* How far an axis may be from where the terrain takes it to be, as a share of its length. */
static const double axis_tolerance = 1e-3;

/* Meadow, scrub, rock and snow. */
static const rw_color default_palette[] = {
    {0.33f, 0.52f, 0.27f, 1}, {0.42f, 0.58f, 0.29f, 1}, {0.56f, 0.6f, 0.35f, 1},
    {0.55f, 0.49f, 0.39f, 1}, {0.58f, 0.56f, 0.55f, 1}, {0.95f, 0.96f, 0.97f, 1},
};

static const rw_property terrain_properties[] = {
    {"heights", RW_TYPE_ASSET, offsetof(rw_terrain, heights), RW_PROPERTY_SHORTHAND,
     .doc = "A greyscale PNG of 8 or 16 bits, whose right is +X and whose bottom is +Z. None is "
            "flat."},
    {"size", RW_TYPE_VEC2, offsetof(rw_terrain, size), RW_PROPERTY_POSITIVE | RW_PROPERTY_MAX,
     .max = LARGEST_SIZE, .doc = "Along X and Z, centred on the node."},
    {"height", RW_TYPE_FLOAT, offsetof(rw_terrain, height), RW_PROPERTY_MIN | RW_PROPERTY_MAX,
     .max = LARGEST_SIZE, .doc = "How far above the node white lies. Black is level with it."},
    {"palette", RW_TYPE_COLOR, offsetof(rw_terrain, palette), RW_PROPERTY_LIST,
     .doc = "Colours, spread evenly from black to white. The node's `color` tints them."},
    {"paint", RW_TYPE_ASSET, offsetof(rw_terrain, paint),
     .doc =
         "An image that is laid over those colours, by its alpha. The editor's brush writes it."},
};

/* A palette that is too long is thinned out evenly. An empty one is white. */
static void copy_palette(rw_list palette, rw_height_field *field) {
    const rw_color *colors = palette.items;
    size_t count = palette.count < RW_MAX_PALETTE ? palette.count : RW_MAX_PALETTE;
    field->color_count = count ? (uint32_t)count : 1;
    field->palette[0] = count ? colors[0] : (rw_color){1, 1, 1, 1};
    for (size_t i = 1; i < count; i++)
        field->palette[i] = colors[i * (palette.count - 1) / (count - 1)];
}

static void update_field(rw_world *world, rw_node node, void *data, void *user) {
    const rw_terrains *terrains = user;
    const rw_terrain *terrain = data;
    if (!rw_assets_are_wanted(rw_engine_assets(terrains->engine)) ||
        !rw_node_takes_part(world, node) || !rw_node_enabled(world, node, terrains->terrain))
        return;
    const rw_heights *heights = rw_heights_get(terrains->engine, terrain->heights);
    rw_height_field field = {.heights = heights->items,
                             .columns = heights->columns,
                             .rows = heights->rows,
                             .size = terrain->size,
                             .height = terrain->height,
                             .lowest = heights->lowest,
                             .highest = heights->highest,
                             .paint =
                                 rw_image_get(rw_engine_assets(terrains->engine), terrain->paint)};
    copy_palette(terrain->palette, &field);
    if (rw_node_set(world, node, terrains->field, &field) == RW_NO_MEMORY)
        rw_report(rw_engine_diagnostics(terrains->engine), RW_ERROR, (rw_location){0},
                  "node '%s': out of memory for its terrain", rw_node_name(world, node));
}

static void remove_field(rw_world *world, rw_node node, void *data, void *user) {
    const rw_terrains *terrains = user;
    (void)data;
    rw_node_remove(world, node, terrains->field);
}

static bool axis_is_followed(rw_vec3f axis, rw_quat turn, rw_vec3 scaled) {
    rw_vec3 miss = rw_vec3_subtract(rw_vec3_from_floats(axis), rw_quat_rotate(turn, scaled));
    return rw_vec3_length(miss) <= axis_tolerance * rw_vec3_length(scaled);
}

static bool transform_is_followed(rw_world *world, rw_node node) {
    rw_affine affine = rw_node_world_affine(world, node);
    rw_transform placed = rw_geometry_field_placement(world, node);
    return axis_is_followed(affine.x_axis, placed.rotation, (rw_vec3){placed.scale.x, 0, 0}) &&
           axis_is_followed(affine.y_axis, placed.rotation, (rw_vec3){0, placed.scale.y, 0}) &&
           axis_is_followed(affine.z_axis, placed.rotation, (rw_vec3){0, 0, placed.scale.z});
}

/* `has_warned` is no property, so writing it is not a change that anything need hear of. */
static void check_batch(rw_world *world, const rw_batch *batch, void *engine) {
    rw_terrain *column = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        if (column[row].has_warned || transform_is_followed(world, node))
            continue;
        column[row].has_warned = true;
        rw_report(rw_engine_diagnostics(engine), RW_WARNING, (rw_location){0},
                  "node '%s': a terrain cannot tilt, shear or mirror; it follows only position, "
                  "the turn about Y and positive scale",
                  rw_node_name(world, node));
    }
}

static void check_transforms(rw_engine *engine, double seconds, void *user) {
    const rw_terrains *terrains = user;
    (void)seconds;
    rw_query_each(terrains->query, check_batch, engine);
}

static rw_status give_height(rw_call *call) {
    rw_status status = rw_terrain_height(call->engine, call->arguments[0].number,
                                         call->arguments[1].number, &call->result.number);
    call->gives_nil = status == RW_NOT_FOUND;
    return call->gives_nil ? RW_OK : status;
}

RW_GLUE(recover, rw_terrain_recover(call->engine, &call->result.nodes))

static const rw_operation operations[] = {
    {"terrain.height(x: number, z: number) -> number?", give_height, .c = "rw_terrain_height",
     .doc = "The height of the ground in the world: the highest where terrains overlap, and nil "
            "off them all."},
    {"terrain.recover() -> Node[]", recover, .c = "rw_terrain_recover",
     .doc = "Lifts what lies below the terrain onto it, and gives the nodes that it moved. Nodes "
            "opt in and out with `terrain_binding`."},
};

static rw_status register_components(rw_terrains *terrains) {
    static const rw_terrain defaults = {
        .size = {64, 64}, .height = 10, .palette = {default_palette, RW_COUNT(default_palette)}};
    static const rw_component_def binding = {
        .key = "terrain_binding",
        .doc = "Whether recovery may move the node. Without it, recovery moves the nodes of the "
               "scene's file that have a shape, a mesh or a collider.",
        .size = sizeof(rw_recovery_adapter),
    };
    const rw_component_def terrain = {
        .key = "terrain",
        .doc = "Ground made from a grid of heights, drawn and solid.",
        RW_STRUCT(rw_terrain, terrain_properties),
        .defaults = &defaults,
        .activate = update_field,
        .change = update_field,
        .deactivate = remove_field,
        .user = terrains,
    };
    terrains->field = rw_engine_builtin(terrains->engine, RW_BUILTIN_HEIGHT_FIELD);
    rw_status status = terrains->field ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_engine_register_builtin(terrains->engine, RW_BUILTIN_TERRAIN, &terrain,
                                            &terrains->terrain);
    if (status == RW_OK)
        status = rw_engine_register_builtin(terrains->engine, RW_BUILTIN_TERRAIN_BINDING, &binding,
                                            &terrains->binding);
    return status;
}

static void check_heights(rw_engine *engine, const char *named) {
    rw_heights_get(engine, named);
}

static const rw_format heights_format = {
    .properties = (const char *const[]){"terrain.heights", NULL}, .check = check_heights};
static const rw_format paint_format = {.properties = (const char *const[]){"terrain.paint", NULL},
                                       .check = rw_image_check};

static rw_status setup(rw_engine *engine, void *state) {
    rw_terrains *terrains = state;
    *terrains = (rw_terrains){.engine = engine,
                              .world = rw_engine_world(engine),
                              .allocator = rw_engine_allocator(engine)};
    rw_status status = register_components(terrains);
    const rw_term term = {.component = terrains->terrain};
    const rw_system_def system = {
        .name = "terrain", .phase = RW_PHASE_DRAW, .run = check_transforms, .user = terrains};
    if (status == RW_OK)
        status = rw_query_create(terrains->world, &term, 1, &terrains->query);
    if (status == RW_OK)
        status = rw_engine_add_system(engine, &system);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &heights_format);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &paint_format);
    if (status == RW_OK)
        status = rw_api_add(engine, "Terrain", operations, RW_COUNT(operations), NULL);
    return status;
}

static void teardown(rw_engine *engine, void *state) {
    rw_terrains *terrains = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_array_free(allocator, &terrains->surfaces);
    rw_array_free(allocator, &terrains->planned_nodes);
    rw_array_free(allocator, &terrains->planned_positions);
    rw_array_free(allocator, &terrains->moved_nodes);
}

const rw_plugin rw_terrain_plugin = {"terrain", sizeof(rw_terrains), setup, teardown};
