/* Local and world transforms, and which of the latter are out of date.
 *
 * A write marks one node and lists it as pending; nothing else happens until a world transform is
 * wanted. Then staleness *spreads* from the pending nodes to their subtrees, along the links if
 * they are few, or in one sweep of all slots if they are many. Once a sweep is certain, writes no
 * longer list their nodes. */
#ifndef RW_CORE_TREE_TRANSFORMS_H
#define RW_CORE_TREE_TRANSFORMS_H

#include "core/tree/world.h"
#include "rowan/extend/memory.h"

bool rw_transforms_resize(rw_world *world, uint32_t capacity);
void rw_transforms_init(rw_world *world);
void rw_transforms_free(rw_world *world);

void rw_transforms_refresh(rw_world *world, uint32_t slot);

/* The world transform of a slot, computed first if it is stale. */
static inline const rw_affine *rw_transforms_current(rw_world *world, rw_transforms *transforms,
                                                     uint32_t slot) {
    if (RW_UNLIKELY(transforms->pending_count | transforms->moved_count))
        rw_transforms_refresh(world, slot);
    return &transforms->worlds[slot];
}

/* Normalises the rotation. False if there is none, or if a value is not finite. */
bool rw_transform_make_valid(rw_transform *local);

/* Points a live node's -Z along a direction in the world, however it is mirrored. */
rw_status rw_node_look_along(rw_world *world, rw_node node, rw_vec3 direction, rw_vec3 up);

/* Sets the local transform that keeps a node where it is under a new parent. */
rw_status rw_transforms_refit(rw_world *world, uint32_t slot, uint32_t new_parent);

#endif
