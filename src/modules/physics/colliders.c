/* From a node's collider to its shape. */
#include "core/base/hash.h"
#include "modules/physics/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"

/* What a scale of nearly nothing leaves of a collider. */
static const double thinnest = 1e-4;

double rw_scaled_size(double size, double scale) {
    return rw_clamp(size * fabs(scale), thinnest, RW_LARGEST_SOLID);
}

static double kept_apart_from_zero(double scale) {
    return copysign(rw_scaled_size(1, scale), scale);
}

static uint64_t placement_within(const rw_world *world, rw_node collider, rw_node body) {
    uint64_t hash = 0;
    for (rw_node node = collider; !rw_node_is_null(node) && !rw_node_equal(node, body);
         node = rw_node_parent(world, node)) {
        rw_transform local = rw_node_transform(world, node);
        hash = rw_hash_bytes(hash, &local, offsetof(rw_transform, scale) + sizeof(rw_vec3f));
    }
    return hash;
}

/* From the local transforms alone, so that it is the same wherever the body is. */
static bool place_within_body(const rw_world *world, rw_shape_def *def) {
    rw_transform fit = {.rotation.w = 1, .scale = def->body->scale};
    if (!rw_node_equal(def->node, def->owner)) {
        rw_affine scaling = rw_affine_of_transform(&fit);
        rw_affine within = {.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1};
        for (rw_node node = def->node; !rw_node_equal(node, def->owner);
             node = rw_node_parent(world, node)) {
            rw_transform local = rw_node_transform(world, node);
            rw_affine step = rw_affine_of_transform(&local);
            within = rw_affine_compose(&step, &within);
            fit.scale = (rw_vec3f){fit.scale.x * local.scale.x, fit.scale.y * local.scale.y,
                                   fit.scale.z * local.scale.z};
        }
        within = rw_affine_compose(&scaling, &within);
        fit.position = within.position;
        rw_fit_axes((rw_vec3[]){rw_vec3_from_floats(within.x_axis),
                                rw_vec3_from_floats(within.y_axis),
                                rw_vec3_from_floats(within.z_axis)},
                    &fit);
    }
    def->offset = (rw_pose){fit.position, fit.rotation};
    def->scale = fit.scale;
    def->placement = placement_within(world, def->node, def->owner);
    return rw_vec3_length(fit.position) <= RW_LARGEST_SOLID &&
           rw_vec3_is_finite(rw_vec3_from_floats(fit.scale));
}

static bool place(rw_simulation *simulation, rw_shape_def *def) {
    if (!def->body)
        return rw_node_pose(simulation, def->node, &def->offset, &def->scale);
    if (place_within_body(simulation->world, def))
        return true;
    if (rw_simulation_reports(simulation, def->node))
        rw_report(rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
                  "node '%s' is left out of physics: it is more than %g m from its body, or too "
                  "large",
                  rw_node_name(simulation->world, def->node), RW_LARGEST_SOLID);
    return false;
}

static rw_vec3 scaled(rw_vec3 vector, rw_vec3 scale) {
    return (rw_vec3){vector.x * scale.x, vector.y * scale.y, vector.z * scale.z};
}

static bool describe_mesh(rw_simulation *simulation, const rw_collider *collider,
                          rw_shape_def *def) {
    rw_world *world = simulation->world;
    rw_vec3 shift = {0, 0, 0};
    bool is_named = collider->mesh && *collider->mesh;
    const rw_triangles *mesh =
        is_named ? rw_geometry_model(rw_engine_assets(simulation->engine), collider->mesh)
                 : rw_geometry_of_node(simulation->engine, def->node, &shift);
    if (!mesh && !is_named &&
        !rw_node_get(world, def->node,
                     rw_engine_builtin(simulation->engine, RW_BUILTIN_MESH_RENDERER)) &&
        rw_simulation_reports(simulation, def->node))
        rw_report(rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
                  "node '%s': a mesh collider needs a mesh of its own, or a mesh_renderer",
                  rw_node_name(world, def->node));
    if (!mesh || mesh->triangle_count == 0)
        return false;
    rw_solid *solid = &def->solid;
    rw_vec3 low = rw_vec3_from_floats(mesh->low);
    rw_vec3 high = rw_vec3_from_floats(mesh->high);
    solid->scale = (rw_vec3){kept_apart_from_zero(def->scale.x), kept_apart_from_zero(def->scale.y),
                             kept_apart_from_zero(def->scale.z)};
    solid->half_extents = (rw_vec3){rw_scaled_size((high.x - low.x) / 2, solid->scale.x),
                                    rw_scaled_size((high.y - low.y) / 2, solid->scale.y),
                                    rw_scaled_size((high.z - low.z) / 2, solid->scale.z)};
    solid->middle = scaled(rw_vec3_lerp(low, high, 0.5), solid->scale);
    solid->vertices = mesh->vertices;
    solid->indices = mesh->indices;
    solid->vertex_count = mesh->vertex_count;
    solid->triangle_count = mesh->triangle_count;
    def->offset.position = rw_pose_point(&def->offset, scaled(shift, solid->scale));
    return true;
}

/* A ball or a capsule stays round, and takes the largest scale across it. */
static bool describe_solid(rw_simulation *simulation, const rw_collider *collider,
                           rw_shape_def *def) {
    rw_solid *solid = &def->solid;
    rw_vec3 scale = rw_vec3_from_floats(def->scale);
    *solid = (rw_solid){.kind = (rw_solid_kind)collider->kind};
    if (solid->kind == RW_SOLID_MESH)
        return describe_mesh(simulation, collider, def);
    if (solid->kind == RW_SOLID_BOX) {
        rw_vec3 half = collider->half_extents;
        solid->half_extents =
            (rw_vec3){rw_scaled_size(half.x, scale.x), rw_scaled_size(half.y, scale.y),
                      rw_scaled_size(half.z, scale.z)};
        return true;
    }
    bool is_ball = solid->kind == RW_SOLID_BALL;
    double across = fmax(fabs(scale.x), simulation->backend->is_flat ? 0 : fabs(scale.z));
    solid->radius =
        rw_scaled_size(collider->radius, is_ball ? fmax(across, fabs(scale.y)) : across);
    solid->half_length =
        is_ball ? 0 : fmax(rw_scaled_size(collider->height, scale.y) / 2 - solid->radius, 0);
    solid->half_extents =
        (rw_vec3){solid->radius, solid->radius + solid->half_length, solid->radius};
    return true;
}

/* False if its body is left out of physics. */
static bool describe_owner(const rw_simulation *simulation, uint32_t slot, rw_shape_def *def) {
    uint32_t owner = rw_slot_of_body_over(simulation, slot);
    def->owner = owner ? rw_tree_node_at(simulation->world, owner) : def->node;
    rw_sim_body *body = owner ? rw_sim_body_of(simulation, def->owner) : NULL;
    bool is_trigger = rw_slot_has(simulation, slot, simulation->trigger);
    def->body = body && body->kind != RW_BODY_STATIC ? body : NULL;
    def->is_sensor = is_trigger || (body && body->is_trigger);
    if (is_trigger && slot != def->owner.index)
        def->trigger = def->node;
    /* A trigger on a child keeps a layer of its own, unless that is Default. */
    def->layer = def->is_sensor && rw_node_layer(simulation->world, def->node)
                     ? rw_node_layer(simulation->world, def->node)
                     : rw_node_layer(simulation->world, def->owner);
    return body || !owner;
}

static bool describe(rw_simulation *simulation, uint32_t slot, const rw_sim_shape *before,
                     rw_shape_def *def) {
    if (!rw_slot_takes_part(simulation, slot) ||
        !rw_slot_has(simulation, slot, simulation->collider))
        return false;
    *def = (rw_shape_def){.node = rw_tree_node_at(simulation->world, slot)};
    const rw_collider *collider = rw_node_get(simulation->world, def->node, simulation->collider);
    if (!collider->collidable || !describe_owner(simulation, slot, def) || !place(simulation, def))
        return false;
    /* Turning rounds a scale, which is no reason to build a mesh again. */
    if (before && !rw_scale_differs(def->scale, before->def.scale))
        def->scale = before->def.scale;
    int top = def->scale.y < 0 ? -1 : 1;
    def->surface =
        (rw_surface){collider->friction, collider->restitution, collider->one_way ? top : 0};
    def->density = collider->density;
    return describe_solid(simulation, collider, def);
}

void rw_collider_update(rw_simulation *simulation, uint32_t slot) {
    rw_sim_shape *shape = simulation->entries.items[slot].collider;
    rw_shape_def def;
    if (describe(simulation, slot, shape, &def)) {
        shape = rw_shape_update(simulation, shape, &def);
    } else if (shape) {
        rw_shape_remove(simulation, shape);
        shape = NULL;
    }
    simulation->entries.items[slot].collider = shape;
}

/* On a body that moves, it goes along by itself. */
bool rw_collider_was_moved(const rw_simulation *simulation, const rw_sim_shape *shape) {
    const rw_shape_def *def = &shape->def;
    return !def->body ||
           def->placement != placement_within(simulation->world, def->node, def->owner);
}
