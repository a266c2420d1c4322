/* Where nodes are. A world transform that is read is never stale. */
#ifndef ROWAN_TRANSFORM_H
#define ROWAN_TRANSFORM_H

#include "rowan/base.h"
#include "rowan/maths.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These refuse values that are not finite, and a rotation of zero length, with RW_INVALID.
 * A rotation that is not of unit length is normalised. */
rw_status rw_node_set_transform(rw_world *world, rw_node node, const rw_transform *local);
rw_status rw_node_set_position(rw_world *world, rw_node node, rw_vec3 position);
rw_status rw_node_set_rotation(rw_world *world, rw_node node, rw_quat rotation);
rw_status rw_node_set_scale(rw_world *world, rw_node node, rw_vec3f scale);

/* These move and turn it further, along and about its parent's axes. On a body they add to its own
 * motion, in any phase of the frame. */
rw_status rw_node_translate(rw_world *world, rw_node node, rw_vec3 by);
rw_status rw_node_rotate(rw_world *world, rw_node node, rw_quat by);

/* Points -Z at a place in the world, with +Y toward `up`, however the node is mirrored. */
rw_status rw_node_look_at(rw_world *world, rw_node node, rw_vec3 target, rw_vec3 up);

/* These two fail with RW_SINGULAR under a parent of zero scale. */
rw_status rw_node_set_world_position(rw_world *world, rw_node node, rw_vec3 position);
rw_status rw_node_set_world_rotation(rw_world *world, rw_node node, rw_quat rotation);

/* Sets the world position as a jump: physics gives it no speed, and draws nothing in between. */
rw_status rw_node_teleport(rw_world *world, rw_node node, rw_vec3 position);

/* A dead node reads as the identity. */
rw_transform rw_node_transform(const rw_world *world, rw_node node);
rw_affine rw_node_world_affine(rw_world *world, rw_node node);

/* How a world begins. It is here only so that the next function needs no call; do not use it. */
typedef struct rw_world_head {
    const uint32_t *generations;
    const rw_affine *affines;
    uint32_t current_count; /* of rows that can be read as they are */
} rw_world_head;

/* The `position` of rw_node_world_affine, but faster. */
inline rw_vec3 rw_node_world_position(rw_world *world, rw_node node) {
    const rw_world_head *head = (const rw_world_head *)(const void *)world;
    if (node.index < head->current_count && head->generations[node.index] == node.generation &&
        (node.generation & 1)) {
#ifdef __GNUC__
        __builtin_prefetch((const char *)&head->affines[node.index] + 32 * sizeof(rw_affine));
#endif
        return head->affines[node.index].position;
    }
    return rw_node_world_affine(world, node).position;
}

/* The closest fit to the world transform without shear. A mirror shows as a negative scale. */
rw_transform rw_node_world_transform(rw_world *world, rw_node node);

/* Where one of the node's own axes points in the world, at length 1. Forward is {0, 0, -1}. */
rw_vec3 rw_node_direction(rw_world *world, rw_node node, rw_vec3 axis);

/* Between the node's space and the world. The second gives RW_SINGULAR for a scale of zero. */
rw_vec3 rw_node_to_world(rw_world *world, rw_node node, rw_vec3 point);
rw_status rw_node_to_local(rw_world *world, rw_node node, rw_vec3 point, rw_vec3 *local);

/* Whole arrays, for systems: a node's row is its `index`. They live until a node is next made. */

/* Propagates, and returns every world transform. They are current until a node next moves. */
const rw_affine *rw_world_affines(rw_world *world);

/* Returns every local transform, and marks `nodes` as moved: write their rows, with finite values
 * and unit rotations, before a world transform is next read. */
rw_transform *rw_world_edit_transforms(rw_world *world, rw_nodes nodes);

#ifdef __cplusplus
}
#endif

#endif
