/* Local and world transforms, and which of the latter are out of date.
 *
 * A write marks one node and lists it as pending; nothing else happens until a world transform is
 * wanted. Then staleness *spreads* from the pending nodes to their subtrees, along the links if
 * they are few, or in one sweep of all slots if they are many. */
#ifndef RW_TREE_TRANSFORMS_H
#define RW_TREE_TRANSFORMS_H

#include "base/memory.h"
#include "tree/kernel.h"

enum {
    RW_STATE_STALE = 1 << 0,   /* and so either pending or covered */
    RW_STATE_COVERED = 1 << 1, /* every child is stale */
    RW_STATE_MOVED = 1 << 2,   /* listed in `moved` */
    RW_STATE_SWEPT = 1 << 3,   /* a sweep has dealt with it ahead of its turn */
};

typedef struct rw_transforms {
    rw_transform *locals;
    rw_affine *worlds;
    uint8_t *states;
    /* These have room for every slot, so that moving a node cannot fail. */
    uint32_t *pending;
    uint32_t *moved; /* every node that staleness has reached since the last propagation */
    uint32_t *chain; /* scratch, for a node's ancestors */
    uint32_t pending_count, moved_count;
    uint32_t climbed; /* steps that reads have taken up the tree since the last propagation */
    rw_kernels kernels;
} rw_transforms;

static inline void rw_transforms_touch(rw_transforms *transforms, uint32_t slot) {
    uint8_t *states = transforms->states;
    uint8_t state = states[slot];
    if (state & RW_STATE_STALE)
        return;
    uint32_t count = transforms->pending_count;
    transforms->pending[count] = slot;
    transforms->pending_count = count + 1;
    states[slot] = state | RW_STATE_STALE;
}

/* Starts a new node off. A slot that was in use before may still be listed, and keeps its state. */
static inline void rw_transforms_place(rw_transforms *transforms, uint32_t slot, bool is_new_slot,
                                       const rw_transform *local) {
    transforms->locals[slot] = *local;
    if (is_new_slot)
        transforms->states[slot] = 0;
    rw_transforms_touch(transforms, slot);
}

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

/* Sets the local transform that keeps a node where it is under a new parent. */
rw_status rw_transforms_refit(rw_world *world, uint32_t slot, uint32_t new_parent);

/* Makes the latest move of a live node count as a teleport. */
void rw_node_note_teleport(rw_world *world, rw_node node);

#endif
