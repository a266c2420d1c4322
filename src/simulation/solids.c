#include "runtime/geometry.h"
#include "simulation/state.h"

/* What a scale of nearly nothing leaves of a collider. */
static const double thinnest = 1e-4;

static double sized(double size, double scale) {
    return rw_clamp(size * fabs(scale), thinnest, RW_LARGEST_SOLID);
}

static rw_pose within(const rw_pose *frame, rw_vec3 position, rw_quat rotation) {
    rw_pose pose = {position, rotation};
    if (rw_pose_equal(frame, &pose))
        return (rw_pose){.rotation.w = 1};
    return (rw_pose){rw_pose_inverse_point(frame, position),
                     rw_quat_multiply(rw_quat_inverse(frame->rotation), rotation)};
}

static double kept_apart_from_zero(double scale) {
    return copysign(sized(1, scale), scale);
}

static bool shape_mesh(rw_simulation *simulation, rw_node node, const rw_collider *collider,
                       rw_transform *placed, rw_solid *solid) {
    rw_vec3 offset = {0, 0, 0};
    bool is_named = collider->mesh && *collider->mesh;
    const rw_triangles *mesh = is_named ? rw_geometry_model(simulation->engine, collider->mesh)
                                        : rw_geometry_of_node(simulation->engine, node, &offset);
    if (!mesh && !is_named &&
        !rw_node_get(simulation->world, node,
                     rw_component_find(simulation->world, "mesh_renderer")))
        rw_report(rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
                  "node '%s': a mesh collider needs a mesh of its own, or a mesh_renderer",
                  rw_node_name(simulation->world, node));
    if (!mesh || mesh->triangle_count == 0)
        return false;
    rw_affine affine = rw_node_world_affine(simulation->world, node);
    placed->position = rw_affine_point(&affine, offset);
    solid->scale =
        (rw_vec3){kept_apart_from_zero(placed->scale.x), kept_apart_from_zero(placed->scale.y),
                  kept_apart_from_zero(placed->scale.z)};
    solid->half_extents = (rw_vec3){sized((mesh->high.x - mesh->low.x) / 2, solid->scale.x),
                                    sized((mesh->high.y - mesh->low.y) / 2, solid->scale.y),
                                    sized((mesh->high.z - mesh->low.z) / 2, solid->scale.z)};
    solid->vertices = mesh->vertices;
    solid->indices = mesh->indices;
    solid->vertex_count = mesh->vertex_count;
    solid->triangle_count = mesh->triangle_count;
    return true;
}

/* A ball or a capsule stays round, and takes the largest scale across it. */
bool rw_solid_of_collider(rw_simulation *simulation, rw_node node, const rw_pose *frame,
                          rw_solid *solid) {
    const rw_collider *collider = rw_node_get(simulation->world, node, simulation->collider);
    rw_pose pose;
    rw_transform placed;
    if (!collider->is_collidable || !rw_node_pose(simulation, node, &pose, &placed.scale))
        return false;
    placed.position = pose.position;
    rw_vec3 scale = rw_vec3_from_floats(placed.scale);
    double across = fmax(fabs(scale.x), simulation->backend->is_flat ? 0 : fabs(scale.z));
    *solid = (rw_solid){.kind = (rw_solid_kind)collider->kind,
                        .friction = collider->friction,
                        .restitution = collider->restitution,
                        .density = collider->density,
                        .one_way = collider->one_way};
    if (solid->kind == RW_SOLID_BOX) {
        rw_vec3 half = collider->half_extents;
        solid->half_extents =
            (rw_vec3){sized(half.x, scale.x), sized(half.y, scale.y), sized(half.z, scale.z)};
    } else if (solid->kind != RW_SOLID_MESH) {
        bool is_ball = solid->kind == RW_SOLID_BALL;
        solid->radius = sized(collider->radius, is_ball ? fmax(across, fabs(scale.y)) : across);
        solid->half_length =
            is_ball ? 0 : fmax(sized(collider->height, scale.y) / 2 - solid->radius, 0);
        solid->half_extents =
            (rw_vec3){solid->radius, solid->radius + solid->half_length, solid->radius};
    } else if (!shape_mesh(simulation, node, collider, &placed, solid)) {
        return false;
    }
    solid->offset = within(frame, placed.position, pose.rotation);
    return true;
}

void rw_solid_of_field(rw_simulation *simulation, rw_node node, const rw_pose *frame,
                       rw_solid *solid) {
    const rw_height_field *field = rw_node_get(simulation->world, node, simulation->field);
    rw_transform placed = rw_geometry_field_placement(simulation->world, node);
    rw_vec3 size = {sized(field->size.x, placed.scale.x), sized(field->height, placed.scale.y),
                    sized(field->size.y, placed.scale.z)};
    *solid = (rw_solid){.kind = RW_SOLID_HEIGHTS,
                        .offset = within(frame, placed.position, placed.rotation),
                        .half_extents = rw_vec3_times(size, 0.5),
                        .scale = size,
                        .heights = field->heights,
                        .columns = field->columns,
                        .rows = field->rows,
                        .friction = 0.5,
                        .density = 1};
}
