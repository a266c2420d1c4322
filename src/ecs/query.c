#include "ecs/query.h"

#include "ecs/components.h"

#include <string.h>

struct rw_query {
    rw_ecs *ecs;
    rw_query *next;
    rw_term terms[RW_MAX_TERMS];
    size_t term_count;
    RW_ARRAY(rw_archetype *) matches;
    uint32_t seen;     /* archetypes are never removed, so only newer ones need a look */
    uint32_t runs;     /* under way */
    bool is_abandoned; /* destroyed by one of its own systems; the last run frees it */
};

rw_status rw_query_create(rw_world *world, const rw_term *terms, size_t count, rw_query **query) {
    rw_ecs *ecs = rw_world_ecs(world);
    if (count > RW_MAX_TERMS)
        return RW_LIMIT;
    bool requires_one = false;
    for (size_t i = 0; terms && i < count; i++) {
        if (!rw_ecs_schema(ecs, terms[i].component) || (unsigned)terms[i].match > RW_WITHOUT)
            return RW_INVALID;
        requires_one |= terms[i].match == RW_REQUIRED;
    }
    if (!requires_one || !query)
        return RW_INVALID;
    rw_query *made = rw_alloc(&ecs->allocator, sizeof *made);
    if (!made)
        return RW_NO_MEMORY;
    *made = (rw_query){.ecs = ecs, .next = ecs->queries, .term_count = count};
    memcpy(made->terms, terms, count * sizeof *terms);
    ecs->queries = made;
    *query = made;
    return RW_OK;
}

void rw_query_destroy(rw_query *query) {
    if (!query)
        return;
    query->is_abandoned = true;
    if (query->runs > 0)
        return;
    rw_ecs *ecs = query->ecs;
    rw_query **link = &ecs->queries;
    while (*link != query)
        link = &(*link)->next;
    *link = query->next;
    rw_array_free(&ecs->allocator, &query->matches);
    rw_free(&ecs->allocator, query);
}

void rw_queries_free(rw_ecs *ecs) {
    for (rw_query *query = ecs->queries, *next; query; query = next) {
        next = query->next;
        rw_query_destroy(query);
    }
}

static const rw_column *enabled_column(const rw_archetype *archetype, rw_component component) {
    const rw_column *column = rw_archetype_column(archetype, component);
    return column && !column->disabled ? column : NULL;
}

static bool matches(const rw_query *query, const rw_archetype *archetype) {
    for (size_t i = 0; i < query->term_count; i++) {
        const rw_term *term = &query->terms[i];
        bool present = enabled_column(archetype, term->component) != NULL;
        if (term->match == (present ? RW_WITHOUT : RW_REQUIRED))
            return false;
    }
    return true;
}

static bool catch_up(rw_query *query) {
    rw_ecs *ecs = query->ecs;
    for (; query->seen < ecs->archetypes.count; query->seen++) {
        rw_archetype *archetype = ecs->archetypes.items[query->seen];
        if (matches(query, archetype) &&
            !rw_array_push(&ecs->allocator, &query->matches, archetype))
            return false;
    }
    return true;
}

static void announce_writes(const rw_query *query, const rw_batch *batch) {
    for (size_t i = 0; i < query->term_count; i++) {
        const rw_schema *schema = query->ecs->schemas.items[query->terms[i].component];
        bool is_heard = schema->def.change || schema->watches;
        if (!query->terms[i].writes || !batch->columns[i] || !is_heard)
            continue;
        for (uint32_t row = 0; row < batch->nodes.count; row++) {
            void *cell = (char *)batch->columns[i] + row * schema->def.size;
            rw_ecs_announce_change(query->ecs, schema, batch->nodes.items[row], cell);
        }
    }
}

rw_status rw_query_each(rw_query *query,
                        void (*system)(rw_world *world, const rw_batch *batch, void *user),
                        void *user) {
    if (!query || !system)
        return RW_INVALID;
    if (!catch_up(query))
        return RW_NO_MEMORY;
    rw_ecs *ecs = query->ecs;
    rw_ecs_lock(ecs);
    query->runs++;
    for (uint32_t i = 0; i < query->matches.count && !query->is_abandoned; i++) {
        const rw_archetype *archetype = query->matches.items[i];
        if (archetype->active_count == 0)
            continue;
        rw_batch batch = {.nodes = {archetype->nodes, archetype->active_count}};
        for (size_t term = 0; term < query->term_count; term++) {
            const rw_column *column = enabled_column(archetype, query->terms[term].component);
            batch.columns[term] = column ? column->data : NULL;
        }
        system(rw_ecs_world(ecs), &batch, user);
        announce_writes(query, &batch);
    }
    query->runs--;
    if (query->is_abandoned)
        rw_query_destroy(query);
    return rw_ecs_unlock(ecs);
}
