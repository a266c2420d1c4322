/* The geometry of nodes. */
#include "rowan/extend/geometry.h"

#include "core/base/maths.h"
#include "engine/state.h"
#include "rowan/extend/poses.h"
#include "rowan/render.h"
#include "rowan/transform.h"

const rw_triangles *rw_geometry_of_node(rw_engine *engine, rw_node node, rw_vec3 *offset) {
    const rw_mesh_renderer *renderer =
        rw_node_get(engine->world, node, engine->builtins[RW_BUILTIN_MESH_RENDERER]);
    const rw_triangles *mesh = renderer ? rw_geometry_model(engine->assets, renderer->mesh) : NULL;
    *offset = (rw_vec3){0};
    if (mesh && renderer->centered) {
        rw_vec3 sum = rw_vec3_add(rw_vec3_from_floats(mesh->low), rw_vec3_from_floats(mesh->high));
        *offset = rw_vec3_times(sum, -0.5);
    }
    return mesh;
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

rw_model_pose rw_pose_of_node(rw_engine *engine, rw_node node, const rw_model *model) {
    const rw_model_pose *pose =
        rw_node_get(engine->world, node, engine->builtins[RW_BUILTIN_MODEL_POSE]);
    return pose && pose->model_version == model->version ? *pose : model->rest;
}
