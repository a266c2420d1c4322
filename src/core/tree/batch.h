/* Slots on their way to the kernel, parents first. */
#ifndef RW_CORE_TREE_BATCH_H
#define RW_CORE_TREE_BATCH_H

#include "core/tree/world.h"

#include <string.h>

enum {
    RW_BATCH_SIZE = 512,
    RW_BATCH_OVERFLOW = 64, /* slots that may be put in before the next rw_batch_relieve */
};

typedef struct rw_slot_batch {
    uint32_t count;
    uint32_t slots[RW_BATCH_SIZE + RW_BATCH_OVERFLOW + RW_KERNEL_SLACK];
} rw_slot_batch;

static inline rw_kernel_columns rw_columns_of(const rw_world *world) {
    return (rw_kernel_columns){world->transforms.locals, world->parents, world->transforms.worlds};
}

static inline void rw_batch_finish(const rw_world *world, rw_slot_batch *batch) {
    if (batch->count == 0)
        return;
    memset(batch->slots + batch->count, 0, RW_KERNEL_SLACK * sizeof(uint32_t));
    world->transforms.kernels.list(rw_columns_of(world), batch->slots, batch->count);
    batch->count = 0;
}

/* Holds back the last slots, which the kernel prefetches while it works on the others. */
static inline void rw_batch_relieve(const rw_world *world, rw_slot_batch *batch) {
    if (!RW_UNLIKELY(batch->count >= RW_BATCH_SIZE))
        return;
    uint32_t count = RW_BATCH_SIZE - RW_KERNEL_SLACK;
    world->transforms.kernels.list(rw_columns_of(world), batch->slots, count);
    batch->count -= count;
    memmove(batch->slots, batch->slots + count, batch->count * sizeof(uint32_t));
}

static inline void rw_batch_submit(const rw_world *world, rw_slot_batch *batch, uint32_t slot) {
    batch->slots[batch->count++] = slot;
    rw_batch_relieve(world, batch);
}

#endif
