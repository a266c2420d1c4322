/* Decides which world transforms to compute, and in what order. */
#include "core/base/columns.h"
#include "core/ecs/watch.h"
#include "core/tree/batch.h"
#include "core/tree/sweep.h"
#include "rowan/transform.h"

#include <string.h>

enum {
    /* Following links costs several times what a sweep does for each node, so once one node in
     * this many is stale, the sweep wins. */
    SWEEP_SHARE = 12,
    LINKS_AHEAD = 8,
    SHALLOW = 32,
};

bool rw_transforms_resize(rw_world *world, uint32_t capacity) {
    const rw_allocator *allocator = &world->ecs.allocator;
    rw_transforms *transforms = &world->transforms;
    size_t top = world->ecs.entities.top;
    size_t list_size = capacity * sizeof(uint32_t);
    return rw_column_resize(allocator, &transforms->locals, top * sizeof(rw_transform),
                            capacity * sizeof(rw_transform)) &&
           rw_column_resize(allocator, &transforms->worlds, top * sizeof(rw_affine),
                            capacity * sizeof(rw_affine)) &&
           rw_column_resize(allocator, &transforms->states, top, capacity) &&
           rw_column_resize(allocator, &transforms->pending,
                            transforms->pending_count * sizeof(uint32_t), list_size) &&
           rw_column_resize(allocator, &transforms->moved,
                            transforms->moved_count * sizeof(uint32_t), list_size) &&
           rw_column_resize(allocator, &transforms->chain, 0, list_size);
}

void rw_transforms_init(rw_world *world) {
    rw_transforms *transforms = &world->transforms;
    transforms->locals[0] = rw_identity_transform();
    transforms->worlds[0] = (rw_affine){.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1};
    transforms->states[0] = 0;
}

void rw_transforms_free(rw_world *world) {
    const rw_allocator *allocator = &world->ecs.allocator;
    rw_column_free(allocator, world->transforms.locals);
    rw_column_free(allocator, world->transforms.worlds);
    rw_column_free(allocator, world->transforms.states);
    rw_column_free(allocator, world->transforms.pending);
    rw_column_free(allocator, world->transforms.moved);
    rw_column_free(allocator, world->transforms.chain);
}

/* Marks the subtrees of the pending nodes, breadth first, so that the loads of many subtrees
 * overlap. Gives up once more than `budget` nodes are stale, leaving the rest for a sweep. */
static bool spread(rw_world *world, uint32_t budget) {
    rw_transforms *transforms = &world->transforms;
    const rw_links *links = world->links;
    uint8_t *states = transforms->states;
    uint32_t *pending = transforms->pending;
    uint32_t *moved = transforms->moved;
    uint32_t count = transforms->pending_count;
    uint32_t moved_count = transforms->moved_count;
    for (uint32_t i = 0; i < count && count <= budget; i++) {
        if (i + LINKS_AHEAD < count)
            __builtin_prefetch(&links[pending[i + LINKS_AHEAD]]);
        uint32_t slot = pending[i];
        uint8_t state = states[slot];
        states[slot] = state | RW_STATE_COVERED | RW_STATE_MOVED;
        if (!(state & RW_STATE_MOVED))
            moved[moved_count++] = slot;
        if (state & RW_STATE_COVERED)
            continue;
        for (uint32_t child = links[slot].first; child && count <= budget;
             child = links[child].next) {
            if (!(states[child] & RW_STATE_STALE)) {
                states[child] |= RW_STATE_STALE;
                pending[count++] = child;
            }
        }
    }
    transforms->pending_count = 0;
    transforms->moved_count = moved_count;
    return count <= budget;
}

/* Lists a stale node and its stale ancestors in `chain`, from below, and marks them fresh. */
static uint32_t take_stale_chain(rw_world *world, uint32_t slot) {
    uint8_t *states = world->transforms.states;
    uint32_t length = 0;
    while (states[slot] & RW_STATE_STALE) {
        world->transforms.chain[length++] = slot;
        states[slot] &= (uint8_t)~RW_STATE_STALE;
        slot = world->parents[slot];
        states[slot] &= (uint8_t)~RW_STATE_COVERED;
    }
    return length;
}

static void compute_moved(rw_world *world) {
    rw_slot_batch batch;
    batch.count = 0;
    rw_transforms *transforms = &world->transforms;
    uint8_t *states = transforms->states;
    const uint32_t *parents = world->parents;
    const uint32_t *moved = transforms->moved;
    uint32_t count = transforms->moved_count;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * LINKS_AHEAD < count)
            __builtin_prefetch(&parents[moved[i + 2 * LINKS_AHEAD]]);
        uint32_t slot = moved[i];
        if (states[parents[slot]] & RW_STATE_STALE) {
            for (uint32_t length = take_stale_chain(world, slot); length > 0; length--)
                rw_batch_submit(world, &batch, transforms->chain[length - 1]);
        } else if (states[slot] & RW_STATE_STALE) {
            rw_batch_submit(world, &batch, slot);
        }
        states[slot] = 0;
    }
    rw_batch_finish(world, &batch);
    for (uint32_t i = 0; (world->ecs.watched_events & RW_WATCH_MOVEMENT) && i < count; i++)
        rw_watches_notify_node(&world->ecs, RW_WATCH_MOVEMENT, moved[i]);
}

static void sweep(rw_world *world) {
    rw_transforms_sweep(world);
    if (world->ecs.watched_events & RW_WATCH_MOVEMENT)
        rw_watches_notify_marked(&world->ecs, RW_WATCH_MOVEMENT, world->transforms.states,
                                 RW_STATE_STALE | RW_STATE_MOVED);
    memset(world->transforms.states, 0, world->ecs.entities.top);
}

void rw_world_propagate(rw_world *world) {
    rw_transforms *transforms = &world->transforms;
    if ((transforms->pending_count | transforms->moved_count) == 0)
        return;
    if (transforms->moved_count <= transforms->budget && spread(world, transforms->budget))
        compute_moved(world);
    else
        sweep(world);
    transforms->pending_count = 0;
    transforms->moved_count = 0;
    transforms->climbed = 0;
    transforms->budget = world->ecs.entities.top / SWEEP_SHARE;
}

/* Computes a node from its highest stale ancestor down, and changes no state. So reading a child
 * does not make the next move of its parent visit every sibling. False if the node is too deep. */
static bool refresh_shallow(rw_world *world, uint32_t slot) {
    rw_transforms *transforms = &world->transforms;
    uint32_t path[SHALLOW];
    uint32_t start = SHALLOW;
    uint32_t highest_stale = SHALLOW;
    for (; slot; slot = world->parents[slot]) {
        if (start == 0)
            return false;
        path[--start] = slot;
        if (transforms->states[slot] & RW_STATE_STALE)
            highest_stale = start;
    }
    transforms->climbed += SHALLOW - start;
    rw_kernel_scalar(rw_columns_of(world), path + highest_stale, SHALLOW - highest_stale);
    return true;
}

/* Keeps what it computes, so that a long chain can be written and read by turns in linear time. */
static void refresh_deep(rw_world *world, uint32_t slot) {
    rw_transforms *transforms = &world->transforms;
    if (transforms->pending_count > transforms->budget)
        rw_world_propagate(world);
    else if (transforms->pending_count > 0)
        spread(world, UINT32_MAX);
    for (uint32_t length = take_stale_chain(world, slot); length > 0; length--)
        rw_kernel_scalar(rw_columns_of(world), &transforms->chain[length - 1], 1);
}

void rw_transforms_refresh(rw_world *world, uint32_t slot) {
    /* Once reads have cost about what a propagation can, that is the better way. */
    if (world->transforms.climbed > world->ecs.entities.top + 2 * SHALLOW)
        rw_world_propagate(world);
    else if (!refresh_shallow(world, slot))
        refresh_deep(world, slot);
}

const rw_affine *rw_world_affines(rw_world *world) {
    rw_world_propagate(world);
    return world->transforms.worlds;
}
