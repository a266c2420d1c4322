/* A sweep meets parents before their children, unless a node has been put under a later slot. Such
 * ancestors are dealt with ahead of their turn, once each.
 *
 * Threads take stretches of slots in order, and finish them in order. A node whose parent lies in
 * an unfinished stretch waits until the end of its own. Every node is computed once, from the same
 * numbers, so the threads cannot change a bit. */
#include "core/tree/sweep.h"

#include "core/tree/batch.h"

enum {
    BLOCK = RW_BATCH_OVERFLOW,
    /* Short enough for the parents to be still in the cache when the kernel reads them. */
    LONGEST_RUN = 8192,
    SHORTEST_RUN = 4 * BLOCK,
    STRETCH = 8192,
    FEWEST_SLOTS_FOR_THREADS = 4 * STRETCH,
};

typedef struct stretch {
    rw_world *world;
    uint32_t start, end;
    uint32_t unfinished; /* the slots from here up to `start` are other threads' */
    uint32_t unhindered; /* no slot from here on is waiting */
    uint32_t *waiting;
    uint32_t waiting_count;
    rw_slot_batch batch;
} stretch;

/* Deals with the ancestors of `slot` that lie above `floor`. */
static void sweep_ancestors(rw_world *world, rw_slot_batch *batch, uint32_t slot, uint32_t floor) {
    uint8_t *states = world->transforms.states;
    uint32_t *chain = world->transforms.chain;
    uint32_t length = 0;
    uint32_t above = world->parents[slot];
    for (; above > floor && !(states[above] & RW_STATE_SWEPT); above = world->parents[above])
        chain[length++] = above;
    while (length > 0) {
        uint32_t ancestor = chain[--length];
        states[ancestor] |= RW_STATE_SWEPT | (states[above] & RW_STATE_STALE);
        if (states[ancestor] & RW_STATE_STALE)
            rw_batch_submit(world, batch, ancestor);
        above = ancestor;
    }
}

static inline void inherit(uint8_t *states, rw_slot_batch *batch, uint32_t slot, uint32_t parent) {
    /* A node that is stale itself need not wait for its parent's state to come from memory. */
    uint8_t state = states[slot];
    state |= states[state & RW_STATE_STALE ? slot : parent] & RW_STATE_STALE;
    states[slot] = state;
    batch->slots[batch->count] = slot;
    batch->count += state & RW_STATE_STALE;
}

static void sweep_slots(stretch *own, uint32_t start, uint32_t end) {
    uint8_t *states = own->world->transforms.states;
    const uint32_t *parents = own->world->parents;
    uint32_t unfinished = own->unfinished;
    for (uint32_t slot = start; slot < end; slot++) {
        if (RW_UNLIKELY(states[slot] & RW_STATE_SWEPT))
            continue;
        uint32_t parent = parents[slot];
        if (RW_UNLIKELY(parent > slot)) {
            sweep_ancestors(own->world, &own->batch, slot, slot);
        } else if (RW_UNLIKELY(parent - unfinished < own->unhindered - unfinished) &&
                   (parent < own->start || (states[parent] & RW_STATE_WAITING))) {
            states[slot] |= RW_STATE_WAITING;
            own->waiting[own->waiting_count++] = slot;
            own->unhindered = slot + 1;
            continue;
        }
        inherit(states, &own->batch, slot, parent);
    }
}

static bool has_later_parent(const uint32_t *parents, uint32_t start) {
    uint32_t differences = 0;
    parents += start;
    for (uint32_t i = 0; i < BLOCK; i++)
        differences |= start + i - parents[i];
    return differences > INT32_MAX;
}

/* Whether all of a block is stale and can be computed now, as when a whole scene is animated. */
static bool block_is_plain(const stretch *own, uint32_t start) {
    const uint8_t *states = own->world->transforms.states + start;
    uint8_t unusual = 0;
    for (uint32_t i = 0; i < BLOCK; i++)
        unusual |= states[i] ^ RW_STATE_STALE;
    if (unusual & (RW_STATE_STALE | RW_STATE_SWEPT))
        return false;
    if (own->world->transforms.may_have_later_parents &&
        has_later_parent(own->world->parents, start))
        return false;
    if (own->unfinished == own->unhindered)
        return true;
    const uint32_t *parents = own->world->parents + start;
    uint32_t hindered = 0;
    for (uint32_t i = 0; i < BLOCK; i++)
        hindered |= (parents[i] - own->unhindered) & ~(parents[i] - own->unfinished);
    return hindered <= INT32_MAX;
}

static uint32_t end_of_plain_run(const stretch *own, uint32_t start) {
    uint32_t end = start;
    while (end + BLOCK <= own->end && end - start < LONGEST_RUN &&
           end + BLOCK + RW_KERNEL_SLACK <= own->world->ecs.entities.top &&
           block_is_plain(own, end))
        end += BLOCK;
    return end;
}

static void sweep_stretch(stretch *own) {
    const rw_world *world = own->world;
    for (uint32_t start = own->start, end; start < own->end; start = end) {
        end = end_of_plain_run(own, start);
        /* Changing kernels costs the prefetches of both. */
        if (end > start + (own->batch.count > 0 ? SHORTEST_RUN : 0)) {
            rw_batch_finish(world, &own->batch);
            world->transforms.kernels.run(rw_columns_of(world), start, end);
        } else {
            end = start + BLOCK < own->end ? start + BLOCK : own->end;
            sweep_slots(own, start, end);
        }
        rw_batch_relieve(world, &own->batch);
    }
    rw_batch_finish(world, &own->batch);
}

static void begin_stretch(stretch *own, rw_world *world, uint32_t start, uint32_t length) {
    uint32_t rest = world->ecs.entities.top - start;
    own->world = world;
    own->start = start;
    own->end = start + (rest < length ? rest : length);
    own->unfinished = start;
    own->unhindered = start;
    /* Nothing else uses the chain while threads sweep, and it has a place for each slot. */
    own->waiting = world->transforms.chain + start;
    own->waiting_count = 0;
    own->batch.count = 0;
}

typedef struct shared_sweep {
    rw_world *world;
    _Atomic uint32_t finished; /* every slot below this is */
} shared_sweep;

static void take_stretch(void *user, uint32_t number) {
    shared_sweep *shared = user;
    rw_world *world = shared->world;
    stretch own;
    begin_stretch(&own, world, number * STRETCH, STRETCH);
    own.unfinished = atomic_load_explicit(&shared->finished, memory_order_acquire);
    sweep_stretch(&own);
    rw_workers_await(&shared->finished, own.start);
    for (uint32_t i = 0; i < own.waiting_count; i++) {
        inherit(world->transforms.states, &own.batch, own.waiting[i],
                world->parents[own.waiting[i]]);
        rw_batch_relieve(world, &own.batch);
    }
    rw_batch_finish(world, &own.batch);
    atomic_store_explicit(&shared->finished, own.end, memory_order_release);
}

/* After this, no thread needs anything from a later stretch that is not done. */
static void sweep_later_parents(rw_world *world) {
    uint32_t top = world->ecs.entities.top;
    rw_slot_batch batch;
    batch.count = 0;
    bool has_any = false;
    for (uint32_t start = 0; start < top; start += BLOCK) {
        if (start + BLOCK <= top && !has_later_parent(world->parents, start))
            continue;
        for (uint32_t slot = start; slot < start + BLOCK && slot < top; slot++) {
            if (world->parents[slot] > slot) {
                sweep_ancestors(world, &batch, slot, 0);
                has_any = true;
            }
        }
    }
    rw_batch_finish(world, &batch);
    world->transforms.may_have_later_parents = has_any;
}

void rw_transforms_sweep(rw_world *world) {
    rw_ecs *ecs = &world->ecs;
    uint32_t top = ecs->entities.top;
    if (ecs->workers.threads < 2 || top < FEWEST_SLOTS_FOR_THREADS) {
        stretch whole;
        begin_stretch(&whole, world, 0, top);
        sweep_stretch(&whole);
        return;
    }
    if (world->transforms.may_have_later_parents)
        sweep_later_parents(world);
    rw_workers_run(&ecs->workers, &ecs->allocator, (top + STRETCH - 1) / STRETCH, take_stretch,
                   &(shared_sweep){.world = world});
}
