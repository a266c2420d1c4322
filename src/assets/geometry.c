/* The geometry of nodes. */
#include "assets/geometry.h"

#include "core/base/maths.h"
#include "engine/geometry_properties.h"
#include "engine/private_component.h"
#include "engine/state.h"
#include "rowan/transform.h"

const rw_triangles *rw_geometry_of_node(rw_engine *engine, rw_node node, rw_vec3 *offset) {
    rw_component component = rw_component_find(engine->world, "mesh_renderer");
    rw_described renderer = rw_describe(engine->world, node, component);
    const bool *is_centered = rw_described_field(renderer, "centered", RW_TYPE_BOOL);
    const rw_triangles *mesh = rw_geometry_model(engine, rw_described_asset(renderer, "mesh"));
    *offset = (rw_vec3){0};
    if (mesh && is_centered && *is_centered) {
        rw_vec3 sum = rw_vec3_add(rw_vec3_from_floats(mesh->low), rw_vec3_from_floats(mesh->high));
        *offset = rw_vec3_times(sum, -0.5);
    }
    return mesh;
}

rw_component rw_geometry_height_field(rw_engine *engine) {
    return rw_private_component(engine, "height_field", sizeof(rw_height_field),
                                &engine->assets.height_field);
}

rw_transform rw_geometry_field_placement(rw_world *world, rw_node node) {
    rw_transform placed = rw_node_world_transform(world, node);
    rw_vec4 turn = {0, placed.rotation.y, 0, placed.rotation.w};
    /* Upside down, what is left of the turn is rounding. */
    if (hypot(turn.y, turn.w) < 1e-4 || !rw_quat_normalize(turn, &placed.rotation))
        placed.rotation = (rw_quat){.w = 1};
    placed.scale = (rw_vec3f){fabsf(placed.scale.x), fabsf(placed.scale.y), fabsf(placed.scale.z)};
    return placed;
}
