#include "rowan/extend/bounds.h"

#include "core/base/maths.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"
#include "rowan/physics.h"
#include "rowan/render.h"
#include "rowan/transform.h"

static void add_point(rw_bounds *bounds, rw_vec3 point) {
    rw_vec3 low = bounds->has_points ? bounds->low : point;
    rw_vec3 high = bounds->has_points ? bounds->high : point;
    bounds->low = (rw_vec3){fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)};
    bounds->high = (rw_vec3){fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)};
    bounds->has_points = true;
}

/* Adds a box with a ball rolled around it, which covers cuboids, planes, balls and capsules. */
static void add_rounded_box(rw_bounds *bounds, const rw_affine *affine, rw_vec3 half_extents,
                            double radius) {
    rw_vec3f x = affine->x_axis;
    rw_vec3f y = affine->y_axis;
    rw_vec3f z = affine->z_axis;
    const rw_vec3 rows[3] = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    double reaches[3];
    for (int i = 0; i < 3; i++) {
        rw_vec3 sizes = {fabs(rows[i].x), fabs(rows[i].y), fabs(rows[i].z)};
        reaches[i] = rw_vec3_dot(sizes, half_extents) + radius * rw_vec3_length(sizes);
    }
    rw_vec3 reach = {reaches[0], reaches[1], reaches[2]};
    add_point(bounds, rw_vec3_subtract(affine->position, reach));
    add_point(bounds, rw_vec3_add(affine->position, reach));
}

void rw_bounds_add_box(rw_bounds *bounds, const rw_affine *box) {
    add_rounded_box(bounds, box, (rw_vec3){1, 1, 1}, 0);
}

static void add_triangles(rw_bounds *bounds, const rw_affine *affine, const rw_triangles *mesh,
                          rw_vec3 offset) {
    for (uint32_t i = 0; mesh && i < mesh->vertex_count; i++) {
        rw_vec3 vertex = rw_vec3_add(rw_vec3_from_floats(mesh->vertices[i]), offset);
        add_point(bounds, rw_affine_point(affine, vertex));
    }
}

static void add_rendered_mesh(rw_bounds *bounds, rw_engine *engine, rw_node node) {
    rw_affine affine = rw_node_world_affine(rw_engine_world(engine), node);
    rw_vec3 offset;
    const rw_triangles *mesh = rw_geometry_of_node(engine, node, &offset);
    add_triangles(bounds, &affine, mesh, offset);
}

static void add_shape(rw_bounds *bounds, const rw_affine *affine, const rw_shape *shape) {
    rw_vec3 half_extents = shape->half_extents;
    double radius = 0;
    if (shape->kind == RW_SHAPE_PLANE) {
        *(shape->facing == RW_FACING_Z ? &half_extents.z : &half_extents.y) = 0;
    } else if (shape->kind != RW_SHAPE_CUBOID) {
        radius = shape->radius;
        half_extents = (rw_vec3){0};
        if (shape->kind == RW_SHAPE_CAPSULE)
            half_extents.y = fmax(shape->height / 2 - radius, 0);
    }
    add_rounded_box(bounds, affine, half_extents, radius);
}

/* Unlike a shape, a collider takes no shear, and a round one stays round. */
static void add_solid(rw_bounds *bounds, const rw_transform *placed, const rw_collider *collider) {
    rw_vec3 scale = {fabsf(placed->scale.x), fabsf(placed->scale.y), fabsf(placed->scale.z)};
    rw_vec3 half_extents = {0};
    double radius = 0;
    if (collider->kind == RW_COLLIDER_BALL) {
        radius = collider->radius * fmax(fmax(scale.x, scale.z), scale.y);
    } else if (collider->kind == RW_COLLIDER_CAPSULE) {
        radius = collider->radius * fmax(scale.x, scale.z);
        half_extents.y = fmax(collider->height * scale.y / 2 - radius, 0);
    } else {
        rw_vec3 half = collider->half_extents;
        half_extents = (rw_vec3){half.x * scale.x, half.y * scale.y, half.z * scale.z};
    }
    rw_affine affine =
        rw_affine_of_transform(&(rw_transform){placed->position, placed->rotation, {1, 1, 1}});
    add_rounded_box(bounds, &affine, half_extents, radius);
}

static void add_collider(rw_bounds *bounds, rw_engine *engine, rw_node node,
                         const rw_collider *collider) {
    rw_world *world = rw_engine_world(engine);
    const char *path = collider->mesh;
    if (collider->kind != RW_COLLIDER_MESH) {
        rw_transform placed = rw_node_world_transform(world, node);
        add_solid(bounds, &placed, collider);
    } else if (*path) {
        rw_affine affine = rw_node_world_affine(world, node);
        add_triangles(bounds, &affine, rw_geometry_model(rw_engine_assets(engine), path),
                      (rw_vec3){0});
    } else {
        add_rendered_mesh(bounds, engine, node);
    }
}

rw_measurer rw_measurer_of(rw_engine *engine) {
    return (rw_measurer){engine, rw_engine_builtin(engine, RW_BUILTIN_SHAPE),
                         rw_engine_builtin(engine, RW_BUILTIN_COLLIDER),
                         rw_engine_builtin(engine, RW_BUILTIN_MESH_RENDERER)};
}

bool rw_bounds_exist(const rw_measurer *measurer, rw_node node) {
    const rw_world *world = rw_engine_world(measurer->engine);
    return rw_node_enabled(world, node, measurer->shape) ||
           rw_node_enabled(world, node, measurer->collider) ||
           rw_node_enabled(world, node, measurer->mesh_renderer);
}

void rw_bounds_add_node(rw_bounds *bounds, const rw_measurer *measurer, rw_node node) {
    rw_world *world = rw_engine_world(measurer->engine);
    if (rw_node_enabled(world, node, measurer->shape)) {
        rw_affine affine = rw_node_world_affine(world, node);
        add_shape(bounds, &affine, rw_node_get(world, node, measurer->shape));
    }
    if (rw_node_enabled(world, node, measurer->collider))
        add_collider(bounds, measurer->engine, node, rw_node_get(world, node, measurer->collider));
    if (rw_node_enabled(world, node, measurer->mesh_renderer))
        add_rendered_mesh(bounds, measurer->engine, node);
}
