#include "modules/render/stage.h"

#include "core/base/maths.h"
#include "modules/render/materials.h"
#include "modules/render/solids.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"
#include "rowan/transform.h"
#include "rowan/world.h"

#include <string.h>

/* A shadow has no shades, so only what is mostly opaque casts one. */
static const float faintest_caster = 0.5f;

static rw_status query_solids(rw_stage *stage, rw_component solid, rw_query **query) {
    const rw_term terms[] = {{.component = solid},
                             {.component = stage->components.color, .match = RW_OPTIONAL},
                             {.component = stage->components.material, .match = RW_OPTIONAL}};
    return solid ? rw_query_create(stage->world, terms, RW_COUNT(terms), query) : RW_NO_MEMORY;
}

/* The look that the node's material changes. Of a model's several, the first stands for all. */
static const rw_look *look_beneath(const rw_stage *stage, rw_node node,
                                   const rw_material *material) {
    const rw_mesh_renderer *renderer =
        rw_node_get(stage->world, node, stage->components.mesh_renderer);
    const rw_look *look = NULL;
    if (rw_assets_are_wanted(rw_engine_assets(stage->engine))) {
        look = rw_material_file_get(stage->engine, material->file);
        if (!look && renderer)
            look = rw_first_look_of(stage->engine, renderer);
    }
    if (look)
        return look;
    return rw_node_get(stage->world, node, stage->field) ? &rw_ground_look : &rw_plain_look;
}

static void inherit_material(void *stage, rw_node node, const rw_property *property, void *copy) {
    (void)property;
    rw_look_describe(look_beneath(stage, node, copy), copy);
}

rw_status rw_stage_open(rw_stage *stage, rw_engine *engine) {
    rw_world *world = rw_engine_world(engine);
    const rw_allocator *allocator = rw_engine_allocator(engine);
    *stage = (rw_stage){
        .engine = engine, .world = world, .allocator = allocator, .look_room.allocator = allocator};
    rw_status status = rw_render_register(engine, &stage->components);
    stage->field = rw_engine_builtin(engine, RW_BUILTIN_HEIGHT_FIELD);
    if (status == RW_OK)
        rw_schema_set_inherit(world, stage->components.material, inherit_material, stage);
    const rw_term light = {.component = stage->components.light};
    const rw_term camera = {.component = stage->components.camera};
    if (status == RW_OK)
        status = query_solids(stage, stage->components.shape, &stage->shapes);
    if (status == RW_OK)
        status = query_solids(stage, stage->components.mesh_renderer, &stage->models);
    if (status == RW_OK)
        status = query_solids(stage, stage->field, &stage->fields);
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
    rw_array_free(stage->allocator, &stage->poses);
    rw_array_free(stage->allocator, &stage->looks);
    rw_map_free(stage->allocator, &stage->look_indices);
    rw_arena_free(&stage->look_room);
}

static rw_vec3f scaled_axis(rw_vec3f axis, double factor) {
    return rw_vec3_to_floats(rw_vec3_times(rw_vec3_from_floats(axis), factor));
}

rw_affine rw_box_within(const rw_affine *placement, rw_vec3 centre, rw_vec3 half_size) {
    return (rw_affine){
        rw_affine_point(placement, centre), scaled_axis(placement->x_axis, half_size.x),
        scaled_axis(placement->y_axis, half_size.y), scaled_axis(placement->z_axis, half_size.z)};
}

rw_affine rw_box_of_rect(const rw_affine *placement, rw_rect rect) {
    rw_vec3 half = {(rect.high.x - rect.low.x) / 2, (rect.high.y - rect.low.y) / 2, 0};
    return rw_box_within(placement, (rw_vec3){rect.low.x + half.x, rect.low.y + half.y, 0}, half);
}

bool rw_box_has_size(const rw_affine *box) {
    double size = (double)rw_sum_of_sizes(box->x_axis) + rw_sum_of_sizes(box->y_axis) +
                  rw_sum_of_sizes(box->z_axis);
    return size > 0 && isfinite(size) && rw_vec3_is_finite(box->position);
}

void rw_stage_add(rw_stage *stage, const rw_bearer *bearer, rw_drawable *drawable) {
    const rw_model_material *material = &drawable->look->material;
    float alpha = bearer->color.a * (material->transparency == RW_BLENDED ? material->color[3] : 1);
    drawable->node = bearer->node;
    drawable->color = bearer->color;
    drawable->casts_shadow &= alpha >= faintest_caster;
    if (bearer->color.a > 0 && rw_box_has_size(&drawable->box))
        stage->failed |= !rw_array_push(stage->allocator, &stage->drawables, *drawable);
}

/* What a look is made from. Equal strings of components are one string, so its bytes are a key. */
typedef struct recipe {
    const rw_look *base;
    rw_material material;
} recipe;

static const rw_look *make_look(rw_stage *stage, const recipe *wanted) {
    const rw_look *file = rw_material_file_get(stage->engine, wanted->material.file);
    const recipe *key = rw_arena_copy(&stage->look_room, wanted, sizeof *wanted);
    rw_look *look = rw_arena_copy(&stage->look_room, file ? file : wanted->base, sizeof *look);
    if (!key || !look || !rw_array_push(stage->allocator, &stage->looks, look) ||
        !rw_map_put(stage->allocator, &stage->look_indices, key, sizeof *key,
                    stage->looks.count - 1)) {
        stage->failed = true;
        return wanted->base;
    }
    rw_look_apply(look, stage->engine, &wanted->material);
    return look;
}

const rw_look *rw_stage_look(rw_stage *stage, const rw_bearer *bearer, const rw_look *base) {
    if (!bearer->material)
        return base;
    recipe wanted = {.base = base};
    memcpy(&wanted.material, bearer->material, sizeof wanted.material);
    const uint32_t *index = rw_map_get(&stage->look_indices, &wanted, sizeof wanted);
    return index ? stage->looks.items[*index] : make_look(stage, &wanted);
}

static rw_bearer bearer_at(const rw_affine *affines, const rw_batch *batch, uint32_t row) {
    const rw_color *colors = batch->columns[1];
    const rw_material *materials = batch->columns[2];
    rw_node node = batch->nodes.items[row];
    return (rw_bearer){node, &affines[node.index], colors ? colors[row] : rw_default_color,
                       materials ? &materials[row] : NULL};
}

static void gather_shapes(rw_world *world, const rw_batch *batch, void *stage) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_shape *shapes = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_bearer bearer = bearer_at(affines, batch, row);
        rw_stage_add_shape(stage, &bearer, &shapes[row]);
    }
}

static void gather_models(rw_world *world, const rw_batch *batch, void *stage) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_mesh_renderer *renderers = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_bearer bearer = bearer_at(affines, batch, row);
        rw_stage_add_model(stage, &bearer, &renderers[row]);
    }
}

static void gather_fields(rw_world *world, const rw_batch *batch, void *stage) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_height_field *fields = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_bearer bearer = bearer_at(affines, batch, row);
        rw_stage_add_ground(stage, &bearer, &fields[row]);
    }
}

static void gather_lamps(rw_world *world, const rw_batch *batch, void *user) {
    rw_stage *stage = user;
    const rw_light *lights = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        rw_lamp lamp = {.light = lights[row], .position = rw_node_world_position(world, node)};
        if (lamp.light.kind != RW_LIGHT_POINT) {
            rw_transform placed = rw_node_world_transform(world, node);
            lamp.direction =
                rw_quat_rotate(placed.rotation, (rw_vec3){0, 0, placed.scale.z < 0 ? 1 : -1});
        }
        stage->failed |= !rw_array_push(stage->allocator, &stage->lamps, lamp);
    }
}

static const void *enabled_part(const rw_stage *stage, rw_node node, rw_component component) {
    bool is_enabled = rw_node_enabled(stage->world, node, component);
    return is_enabled ? rw_node_get(stage->world, node, component) : NULL;
}

static void start_afresh(rw_stage *stage) {
    rw_assets_want(rw_engine_assets(stage->engine));
    const rw_lighting *lighting =
        enabled_part(stage, rw_world_root(stage->world), stage->components.lighting);
    stage->lighting = lighting ? *lighting : rw_default_lighting;
    stage->drawables.count = 0;
    stage->grounds.count = 0;
    stage->lamps.count = 0;
    stage->poses.count = 0;
    stage->looks.count = 0;
    stage->failed = false;
    stage->last_path = NULL;
    rw_map_clear(&stage->look_indices);
    rw_arena_reset(&stage->look_room);
}

rw_status rw_stage_gather(rw_stage *stage) {
    start_afresh(stage);
    rw_status status = rw_query_each(stage->shapes, gather_shapes, stage);
    if (status == RW_OK)
        status = rw_query_each(stage->models, gather_models, stage);
    if (status == RW_OK)
        status = rw_query_each(stage->fields, gather_fields, stage);
    if (status == RW_OK)
        status = rw_query_each(stage->lights, gather_lamps, stage);
    stage->is_flat = stage->drawables.count == 0;
    return stage->failed ? RW_NO_MEMORY : status;
}

rw_status rw_stage_gather_node(rw_stage *stage, rw_node node) {
    start_afresh(stage);
    rw_affine placement = rw_node_world_affine(stage->world, node);
    rw_bearer bearer = {node, &placement, rw_default_color, NULL};
    const rw_shape *shape = enabled_part(stage, node, stage->components.shape);
    const rw_mesh_renderer *renderer = enabled_part(stage, node, stage->components.mesh_renderer);
    const rw_height_field *field = enabled_part(stage, node, stage->field);
    if (shape)
        rw_stage_add_shape(stage, &bearer, shape);
    if (renderer)
        rw_stage_add_model(stage, &bearer, renderer);
    if (field)
        rw_stage_add_ground(stage, &bearer, field);
    return stage->failed ? RW_NO_MEMORY : RW_OK;
}

rw_status rw_stage_add_painted(rw_stage *stage, const rw_canvas *canvas) {
    for (uint32_t i = 0; i < canvas->models.count; i++) {
        const rw_painted_model *model = &canvas->models.items[i];
        rw_bearer bearer = {.placement = &model->placement, .color = model->color};
        rw_mesh_renderer renderer = {model->path, .visible = true, .cast_shadow = true};
        rw_stage_add_model(stage, &bearer, &renderer);
    }
    return stage->failed ? RW_NO_MEMORY : RW_OK;
}
