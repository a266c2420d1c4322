/* Transforms lie by slot, and components by archetype. Going through the archetypes would stride
 * through all transforms once for each, so this goes through the slots, and reads the archetypes
 * side by side. */
#include "rowan/movement.h"

#include "core/ecs/query.h"
#include "core/tree/world.h"

#include <string.h>

enum {
    /* With fewer matches than one slot in so many, looking at every slot costs more than it saves.
     */
    SWEEP_SHARE = 6,
    ROWS_AHEAD = 64,
    /* The processor's own prefetching follows only a few arrays at once. */
    BYTES_AHEAD = 256,
};

static rw_batch active_rows(const rw_query *query, const rw_archetype *archetype) {
    return rw_query_batch(query, (rw_share){archetype, 0, archetype->active_count});
}

/* A run within a run of the same query finds the same rows. */
static bool list_columns(rw_query *query, uint32_t *rows) {
    const rw_ecs *ecs = query->ecs;
    size_t count = ecs->archetypes.count * query->term_count;
    if (!rw_array_reserve(&ecs->allocator, &query->columns, count))
        return false;
    memset(query->columns.items, 0, count * sizeof(rw_term_column));
    for (uint32_t i = 0; i < query->matches.count; i++) {
        const rw_archetype *archetype = query->matches.items[i];
        rw_term_column *columns = &query->columns.items[archetype->index * query->term_count];
        rw_batch batch = active_rows(query, archetype);
        for (size_t term = 0; term < query->term_count; term++) {
            size_t size = ecs->schemas.items[query->terms[term].component]->def.size;
            columns[term] =
                (rw_term_column){batch.columns[term], (uint32_t)size, batch.nodes.count};
        }
        *rows += batch.nodes.count;
    }
    return true;
}

/* The mover may make nodes, so each array is looked up anew. */
static inline __attribute__((always_inline)) void visit(const rw_query *query, rw_world *world,
                                                        size_t term_count, uint32_t slot,
                                                        rw_mover *mover, void *user) {
    rw_entity_place place = world->ecs.entities.places[slot];
    const rw_term_column *columns = &query->columns.items[place.archetype * term_count];
    if (place.row >= columns[0].rows)
        return;
    void *components[RW_MAX_TERMS];
    for (size_t term = 0; term < term_count; term++) {
        char *data = columns[term].data;
        components[term] = data ? data + (size_t)place.row * columns[term].size : NULL;
        __builtin_prefetch((const void *)((uintptr_t)components[term] + BYTES_AHEAD));
    }
    rw_transform *local = &world->transforms.locals[slot];
    __builtin_prefetch(local + ROWS_AHEAD, 1);
    mover(rw_world_node_at(world, slot), local, components, user);
    rw_transforms_touch(world, slot);
}

static void visit_slots(const rw_query *query, rw_mover *mover, void *user) {
    rw_world *world = rw_ecs_world(query->ecs);
    uint32_t top = world->ecs.entities.top;
    if (query->term_count == 1) {
        for (uint32_t slot = 1; slot < top && !query->is_abandoned; slot++)
            visit(query, world, 1, slot, mover, user);
    } else {
        for (uint32_t slot = 1; slot < top && !query->is_abandoned; slot++)
            visit(query, world, query->term_count, slot, mover, user);
    }
}

static void visit_rows(const rw_query *query, rw_mover *mover, void *user) {
    for (uint32_t i = 0; i < query->matches.count; i++) {
        const rw_archetype *archetype = query->matches.items[i];
        for (uint32_t row = 0; row < archetype->active_count && !query->is_abandoned; row++)
            visit(query, rw_ecs_world(query->ecs), query->term_count, archetype->nodes[row].index,
                  mover, user);
    }
}

rw_status rw_query_move(rw_query *query, rw_mover *mover, void *user) {
    if (!query || !mover)
        return RW_INVALID;
    uint32_t rows = 0;
    if (!rw_query_catch_up(query) || !list_columns(query, &rows))
        return RW_NO_MEMORY;
    rw_query_begin_run(query);
    if (rows >= query->ecs->entities.top / SWEEP_SHARE)
        visit_slots(query, mover, user);
    else
        visit_rows(query, mover, user);
    for (uint32_t i = 0; i < query->matches.count; i++) {
        rw_batch batch = active_rows(query, query->matches.items[i]);
        rw_query_announce_writes(query, &batch);
    }
    return rw_query_end_run(query);
}
