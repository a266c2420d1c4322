#include "modules/render/list/gathering.h"

#include "modules/render/list/solids.h"
#include "modules/render/materials/materials.h"
#include "rowan/extend/changes.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/extend/tree.h"
#include "rowan/transform.h"
#include "rowan/world.h"

static rw_status query_solids(rw_render_list *list, rw_component solid, rw_query **query) {
    const rw_term terms[] = {{.component = solid},
                             {.component = list->components.color, .match = RW_OPTIONAL},
                             {.component = list->components.material, .match = RW_OPTIONAL}};
    return solid ? rw_query_create(list->world, terms, RW_COUNT(terms), query) : RW_NO_MEMORY;
}

/* The resolved material that the node's material changes. Of a model's several, the first stands
 * for all. */
static const rw_resolved_material *material_beneath(const rw_render_list *list, rw_node node,
                                                    const rw_material *material) {
    const rw_mesh_renderer *renderer =
        rw_node_get(list->world, node, list->components.mesh_renderer);
    const rw_resolved_material *resolved = NULL;
    if (rw_assets_are_wanted(rw_engine_assets(list->engine))) {
        resolved = rw_material_file_get(list->engine, material->file);
        if (!resolved && renderer)
            resolved = rw_first_material_of(list->engine, renderer);
    }
    if (resolved)
        return resolved;
    return rw_node_get(list->world, node, list->field) ? &rw_terrain_material : &rw_plain_material;
}

static void inherit_material(void *list, rw_node node, const rw_property *property, void *copy) {
    (void)property;
    rw_resolved_material_describe(material_beneath(list, node, copy), copy);
}

rw_status rw_render_list_open(rw_render_list *list, rw_engine *engine) {
    rw_world *world = rw_engine_world(engine);
    const rw_allocator *allocator = rw_engine_allocator(engine);
    *list = (rw_render_list){.engine = engine, .world = world, .allocator = allocator};
    rw_status status = rw_render_register(engine, &list->components);
    list->field = rw_engine_builtin(engine, RW_BUILTIN_HEIGHT_FIELD);
    list->pose = rw_engine_builtin(engine, RW_BUILTIN_MODEL_POSE);
    if (status == RW_OK)
        rw_schema_set_inherit(world, list->components.material, inherit_material, list);
    const rw_term light = {.component = list->components.light};
    const rw_term camera = {.component = list->components.camera};
    if (status == RW_OK)
        status = query_solids(list, list->components.shape, &list->shapes);
    if (status == RW_OK)
        status = query_solids(list, list->components.mesh_renderer, &list->models);
    if (status == RW_OK)
        status = query_solids(list, list->field, &list->fields);
    if (status == RW_OK)
        status = rw_query_create(world, &light, 1, &list->lights);
    if (status == RW_OK)
        status = rw_query_create(world, &camera, 1, &list->cameras);
    return status;
}

void rw_render_list_free(rw_render_list *list) {
    rw_array_free(list->allocator, &list->drawables);
    rw_array_free(list->allocator, &list->grounds);
    rw_array_free(list->allocator, &list->lamps);
    rw_array_free(list->allocator, &list->poses);
    rw_records_free(&list->materials, list->allocator);
}

static rw_solid_node owner_at(const rw_affine *affines, const rw_batch *batch, uint32_t row) {
    const rw_color *colors = batch->columns[1];
    const rw_material *materials = batch->columns[2];
    rw_node node = batch->nodes.items[row];
    return (rw_solid_node){node, &affines[node.index], colors ? colors[row] : rw_default_color,
                           materials ? &materials[row] : NULL};
}

static void gather_shapes(rw_world *world, const rw_batch *batch, void *list) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_shape *shapes = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_solid_node owner = owner_at(affines, batch, row);
        rw_render_list_add_shape(list, &owner, &shapes[row]);
    }
}

static void gather_models(rw_world *world, const rw_batch *batch, void *list) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_mesh_renderer *renderers = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_solid_node owner = owner_at(affines, batch, row);
        rw_render_list_add_model(list, &owner, &renderers[row]);
    }
}

static void gather_fields(rw_world *world, const rw_batch *batch, void *list) {
    const rw_affine *affines = rw_world_affines(world);
    const rw_height_field *fields = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_solid_node owner = owner_at(affines, batch, row);
        rw_render_list_add_ground(list, &owner, &fields[row]);
    }
}

static void gather_lamps(rw_world *world, const rw_batch *batch, void *user) {
    rw_render_list *list = user;
    const rw_light *lights = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        rw_lamp lamp = {.light = lights[row], .position = rw_node_world_position(world, node)};
        if (lamp.light.kind != RW_LIGHT_POINT) {
            rw_transform placed = rw_node_world_transform(world, node);
            lamp.direction =
                rw_quat_rotate(placed.rotation, (rw_vec3){0, 0, placed.scale.z < 0 ? 1 : -1});
        }
        list->failed |= !rw_array_push(list->allocator, &list->lamps, lamp);
    }
}

static const void *enabled_part(const rw_render_list *list, rw_node node, rw_component component) {
    bool is_enabled = rw_node_enabled(list->world, node, component);
    return is_enabled ? rw_node_get(list->world, node, component) : NULL;
}

void rw_render_list_start(rw_render_list *list) {
    rw_assets_want(rw_engine_assets(list->engine));
    const rw_lighting *lighting =
        enabled_part(list, rw_world_root(list->world), list->components.lighting);
    list->lighting = lighting ? *lighting : rw_default_lighting;
    list->drawables.count = 0;
    list->grounds.count = 0;
    list->lamps.count = 0;
    list->poses.count = 0;
    list->failed = false;
    list->last_path = NULL;
    list->last_rank = UINT64_MAX;
    rw_records_trim(&list->materials, list->allocator, list->gathering++);
}

rw_status rw_render_list_add_solids(rw_render_list *list) {
    rw_status status = rw_query_each(list->shapes, gather_shapes, list);
    if (status == RW_OK)
        status = rw_query_each(list->models, gather_models, list);
    return list->failed ? RW_NO_MEMORY : status;
}

rw_status rw_render_list_add_surroundings(rw_render_list *list) {
    rw_status status = rw_query_each(list->fields, gather_fields, list);
    if (status == RW_OK)
        status = rw_query_each(list->lights, gather_lamps, list);
    return list->failed ? RW_NO_MEMORY : status;
}

rw_solid_node rw_solid_node_at(const rw_render_list *list, uint32_t slot,
                               const rw_affine *placement) {
    const rw_color *color = rw_tree_component_at(list->world, slot, list->components.color);
    return (rw_solid_node){rw_tree_node_at(list->world, slot), placement,
                           color ? *color : rw_default_color,
                           rw_tree_component_at(list->world, slot, list->components.material)};
}

void rw_render_list_add_slot(rw_render_list *list, const rw_affine *affines, uint32_t slot,
                             rw_solid_source source) {
    const rw_component components[] = {[RW_SOLID_SHAPE] = list->components.shape,
                                       [RW_SOLID_MODEL] = list->components.mesh_renderer,
                                       [RW_SOLID_GROUND] = list->field};
    const void *solid = rw_tree_component_at(list->world, slot, components[source]);
    if (!solid)
        return;
    rw_solid_node owner = rw_solid_node_at(list, slot, &affines[slot]);
    if (source == RW_SOLID_SHAPE)
        rw_render_list_add_shape(list, &owner, solid);
    else if (source == RW_SOLID_MODEL)
        rw_render_list_add_model(list, &owner, solid);
    else
        rw_render_list_add_ground(list, &owner, solid);
}

rw_status rw_render_list_gather_node(rw_render_list *list, rw_node node) {
    rw_render_list_start(list);
    rw_affine placement = rw_node_world_affine(list->world, node);
    rw_solid_node owner = {node, &placement, rw_default_color, NULL};
    const rw_shape *shape = enabled_part(list, node, list->components.shape);
    const rw_mesh_renderer *renderer = enabled_part(list, node, list->components.mesh_renderer);
    const rw_height_field *field = enabled_part(list, node, list->field);
    if (shape)
        rw_render_list_add_shape(list, &owner, shape);
    if (renderer)
        rw_render_list_add_model(list, &owner, renderer);
    if (field)
        rw_render_list_add_ground(list, &owner, field);
    return list->failed ? RW_NO_MEMORY : RW_OK;
}

rw_status rw_render_list_add_painted(rw_render_list *list, const rw_canvas *canvas) {
    for (uint32_t i = 0; i < canvas->models.count; i++) {
        const rw_painted_model *model = &canvas->models.items[i];
        rw_solid_node owner = {.placement = &model->placement, .color = model->color};
        rw_mesh_renderer renderer = {model->path, .visible = true, .cast_shadow = true};
        rw_render_list_add_model(list, &owner, &renderer);
    }
    return list->failed ? RW_NO_MEMORY : RW_OK;
}
