#include "plugins/render/stage.h"

#include "plugins/render/ground.h"
#include "rowan/node.h"
#include "rowan/transform.h"
#include "rowan/world.h"
#include "runtime/services.h"

/* A shadow has no shades, so only what is mostly opaque casts one. */
static const float faintest_caster = 0.5f;

rw_status rw_stage_open(rw_stage *stage, rw_engine *engine) {
    rw_world *world = rw_engine_world(engine);
    *stage = (rw_stage){.engine = engine, .world = world, .allocator = rw_engine_allocator(engine)};
    rw_status status = rw_render_register(world, &stage->components);
    const rw_term shapes[] = {{.component = stage->components.shape},
                              {.component = stage->components.color, .match = RW_OPTIONAL}};
    const rw_term fields[] = {{.component = rw_geometry_height_field(engine)}, shapes[1]};
    const rw_term light = {.component = stage->components.light};
    const rw_term camera = {.component = stage->components.camera};
    if (status == RW_OK)
        status = rw_query_create(world, shapes, RW_COUNT(shapes), &stage->shapes);
    if (status == RW_OK && !fields[0].component)
        status = RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_query_create(world, fields, RW_COUNT(fields), &stage->fields);
    if (status == RW_OK)
        status = rw_query_create(world, &light, 1, &stage->lights);
    if (status == RW_OK)
        status = rw_query_create(world, &camera, 1, &stage->cameras);
    return status;
}

void rw_stage_free(rw_stage *stage) {
    rw_array_free(stage->allocator, &stage->drawables);
    rw_array_free(stage->allocator, &stage->grounds);
    rw_array_free(stage->allocator, &stage->lamps);
}

typedef struct gathering {
    rw_stage *stage;
    const rw_affine *affines;
    bool failed;
} gathering;

static rw_vec3f scaled_axis(rw_vec3f axis, double factor) {
    return rw_vec3_to_floats(rw_vec3_times(rw_vec3_from_floats(axis), factor));
}

static rw_affine sized_box(const rw_affine *affine, rw_vec3 half_extents) {
    return (rw_affine){affine->position, scaled_axis(affine->x_axis, half_extents.x),
                       scaled_axis(affine->y_axis, half_extents.y),
                       scaled_axis(affine->z_axis, half_extents.z)};
}

static rw_drawable plane_drawable(const rw_shape *shape, const rw_affine *affine) {
    rw_affine box = sized_box(affine, shape->half_extents);
    if (shape->facing == RW_FACING_Z)
        box.z_axis = box.y_axis;
    box.y_axis = (rw_vec3f){0};
    return (rw_drawable){.box = box, .cap = 1, .mesh.kind = RW_MESH_SQUARE};
}

static rw_drawable round_drawable(const rw_shape *shape, const rw_affine *affine) {
    bool is_capsule = shape->kind == RW_SHAPE_CAPSULE;
    double radius = shape->radius;
    double half_height = is_capsule ? fmax(shape->height / 2, radius) : radius;
    int64_t rings = is_capsule ? shape->rings + shape->rings % 2 : shape->rings;
    return (rw_drawable){.box = sized_box(affine, (rw_vec3){radius, half_height, radius}),
                         .cap = radius > 0 ? (float)(radius / half_height) : 1,
                         .mesh = {RW_MESH_ROUND, (uint16_t)rings, (uint16_t)shape->slices}};
}

static rw_drawable shape_drawable(const rw_shape *shape, const rw_affine *affine) {
    if (shape->kind == RW_SHAPE_PLANE)
        return plane_drawable(shape, affine);
    if (shape->kind != RW_SHAPE_CUBOID)
        return round_drawable(shape, affine);
    return (rw_drawable){
        .box = sized_box(affine, shape->half_extents), .cap = 1, .mesh.kind = RW_MESH_CUBE};
}

rw_affine rw_box_of_rect(const rw_affine *placement, rw_rect rect) {
    rw_vec3 half = {(rect.high.x - rect.low.x) / 2, (rect.high.y - rect.low.y) / 2, 0};
    rw_affine box = sized_box(placement, half);
    box.position =
        rw_affine_point(placement, (rw_vec3){rect.low.x + half.x, rect.low.y + half.y, 0});
    return box;
}

bool rw_box_has_size(const rw_affine *box) {
    double size = rw_vec3_length(rw_vec3_from_floats(box->x_axis)) +
                  rw_vec3_length(rw_vec3_from_floats(box->y_axis)) +
                  rw_vec3_length(rw_vec3_from_floats(box->z_axis));
    return size > 0 && isfinite(size) && rw_vec3_is_finite(box->position);
}

static bool is_mirrored(const rw_affine *box) {
    rw_vec3 normal =
        rw_vec3_cross(rw_vec3_from_floats(box->x_axis), rw_vec3_from_floats(box->y_axis));
    return rw_vec3_dot(normal, rw_vec3_from_floats(box->z_axis)) < 0;
}

static void gather_shapes(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    gathering *work = user;
    rw_stage *stage = work->stage;
    const rw_shape *shapes = batch->columns[0];
    const rw_color *colors = batch->columns[1];
    for (uint32_t row = 0; row < batch->nodes.count && !work->failed; row++) {
        rw_color color = colors ? colors[row] : rw_default_color;
        if (!shapes[row].visible || color.a <= 0)
            continue;
        const rw_affine *affine = &work->affines[batch->nodes.items[row].index];
        rw_drawable drawable = shape_drawable(&shapes[row], affine);
        drawable.color = color;
        drawable.mirrored = is_mirrored(&drawable.box);
        drawable.casts_shadow = shapes[row].cast_shadow && color.a >= faintest_caster;
        if (rw_box_has_size(&drawable.box))
            work->failed = !rw_array_push(stage->allocator, &stage->drawables, drawable);
    }
}

static void gather_fields(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    gathering *work = user;
    const rw_height_field *fields = batch->columns[0];
    const rw_color *colors = batch->columns[1];
    for (uint32_t row = 0; row < batch->nodes.count && !work->failed; row++) {
        rw_color color = colors ? colors[row] : rw_default_color;
        work->failed = !rw_ground_add(work->stage, batch->nodes.items[row], &fields[row], color);
    }
}

static void gather_lamps(rw_world *world, const rw_batch *batch, void *user) {
    gathering *work = user;
    rw_stage *stage = work->stage;
    const rw_light *lights = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count && !work->failed; row++) {
        rw_node node = batch->nodes.items[row];
        rw_lamp lamp = {.light = lights[row], .position = work->affines[node.index].position};
        if (lamp.light.kind != RW_LIGHT_POINT) {
            rw_quat rotation = rw_node_world_transform(world, node).rotation;
            lamp.direction = rw_quat_rotate(rotation, (rw_vec3){0, 0, -1});
        }
        work->failed = !rw_array_push(stage->allocator, &stage->lamps, lamp);
    }
}

static rw_lighting scene_lighting(const rw_stage *stage) {
    rw_node root = rw_world_root(stage->world);
    const rw_lighting *lighting = rw_node_get(stage->world, root, stage->components.lighting);
    if (!lighting || !rw_node_enabled(stage->world, root, stage->components.lighting))
        return rw_default_lighting;
    return *lighting;
}

rw_status rw_stage_gather(rw_stage *stage) {
    rw_assets_want(stage->engine);
    stage->drawables.count = 0;
    stage->grounds.count = 0;
    stage->lamps.count = 0;
    stage->lighting = scene_lighting(stage);
    gathering work = {.stage = stage, .affines = rw_world_affines(stage->world)};
    rw_status status = rw_query_each(stage->shapes, gather_shapes, &work);
    if (status == RW_OK)
        status = rw_query_each(stage->fields, gather_fields, &work);
    if (status == RW_OK)
        status = rw_query_each(stage->lights, gather_lamps, &work);
    return work.failed ? RW_NO_MEMORY : status;
}
