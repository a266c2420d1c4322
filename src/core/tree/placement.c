/* Moves and directions that are worked out from a node's transforms. */
#include "core/base/maths.h"
#include "core/tree/transforms.h"
#include "core/tree/world.h"

rw_status rw_node_translate(rw_world *world, rw_node node, rw_vec3 by) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    rw_vec3 moved = rw_vec3_add(world->transforms.locals[node.index].position, by);
    rw_status status = rw_node_set_position(world, node, moved);
    if (RW_UNLIKELY(world->note_translation) && status == RW_OK)
        world->note_translation(world->interpolator, node, by);
    return status;
}

rw_status rw_node_rotate(rw_world *world, rw_node node, rw_quat by) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!(fabs(rw_quat_dot(by, by) - 1) < 1e-5) &&
        !rw_quat_normalize((rw_vec4){by.x, by.y, by.z, by.w}, &by))
        return RW_INVALID;
    if (RW_UNLIKELY(world->note_rotation))
        world->note_rotation(world->interpolator, node, by);
    return rw_node_set_rotation(
        world, node, rw_quat_multiply(by, world->transforms.locals[node.index].rotation));
}

rw_status rw_node_look_at(rw_world *world, rw_node node, rw_vec3 target, rw_vec3 up) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!rw_vec3_is_finite(target) || !rw_vec3_is_finite(up))
        return RW_INVALID;
    rw_vec3 direction = rw_vec3_subtract(target, rw_node_world_position(world, node));
    return rw_vec3_length(direction) == 0 ? RW_OK : rw_node_look_along(world, node, direction, up);
}

rw_vec3 rw_node_direction(rw_world *world, rw_node node, rw_vec3 axis) {
    rw_affine affine = rw_node_world_affine(world, node);
    rw_vec3 direction = rw_vec3_normalized(rw_affine_vector(&affine, axis));
    if (rw_vec3_length(direction) == 0)
        direction =
            rw_quat_rotate(rw_node_world_transform(world, node).rotation, rw_vec3_normalized(axis));
    return rw_vec3_add(direction, (rw_vec3){0, 0, 0}); /* no negative zeros */
}

rw_vec3 rw_node_to_world(rw_world *world, rw_node node, rw_vec3 point) {
    rw_affine affine = rw_node_world_affine(world, node);
    return rw_affine_point(&affine, point);
}

rw_status rw_node_to_local(rw_world *world, rw_node node, rw_vec3 point, rw_vec3 *local) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    rw_affine affine = rw_node_world_affine(world, node);
    return rw_affine_inverse_point(&affine, point, local) ? RW_OK : RW_SINGULAR;
}
