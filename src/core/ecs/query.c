#include "core/ecs/query.h"

#include "core/ecs/components.h"

#include <string.h>

enum {
    ROWS_IN_A_SHARE = 4096,
    FEWEST_ROWS_FOR_THREADS = 4 * ROWS_IN_A_SHARE,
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
    rw_array_free(&ecs->allocator, &query->shares);
    rw_array_free(&ecs->allocator, &query->columns);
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

bool rw_query_catch_up(rw_query *query) {
    rw_ecs *ecs = query->ecs;
    for (; query->seen < ecs->archetypes.count; query->seen++) {
        rw_archetype *archetype = ecs->archetypes.items[query->seen];
        if (matches(query, archetype) &&
            !rw_array_push(&ecs->allocator, &query->matches, archetype))
            return false;
    }
    return true;
}

void rw_query_announce_writes(const rw_query *query, const rw_batch *batch) {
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

rw_batch rw_query_batch(const rw_query *query, rw_share rows) {
    rw_batch batch = {.nodes = {rows.archetype->nodes + rows.first, rows.count}};
    for (size_t term = 0; term < query->term_count; term++) {
        const rw_column *column = enabled_column(rows.archetype, query->terms[term].component);
        batch.columns[term] = column && column->data ? rw_column_cell(column, rows.first) : NULL;
    }
    return batch;
}

void rw_query_begin_run(rw_query *query) {
    rw_ecs_lock(query->ecs);
    query->runs++;
}

rw_status rw_query_end_run(rw_query *query) {
    rw_ecs *ecs = query->ecs;
    query->runs--;
    if (query->is_abandoned)
        rw_query_destroy(query);
    return rw_ecs_unlock(ecs);
}

rw_status rw_query_each(rw_query *query,
                        void (*system)(rw_world *world, const rw_batch *batch, void *user),
                        void *user) {
    if (!query || !system)
        return RW_INVALID;
    if (!rw_query_catch_up(query))
        return RW_NO_MEMORY;
    rw_query_begin_run(query);
    for (uint32_t i = 0; i < query->matches.count && !query->is_abandoned; i++) {
        const rw_archetype *archetype = query->matches.items[i];
        if (archetype->active_count == 0)
            continue;
        rw_batch batch = rw_query_batch(query, (rw_share){archetype, 0, archetype->active_count});
        system(rw_ecs_world(query->ecs), &batch, user);
        rw_query_announce_writes(query, &batch);
    }
    return rw_query_end_run(query);
}

static bool list_shares(rw_query *query, uint32_t *rows) {
    query->shares.count = 0;
    *rows = 0;
    for (uint32_t i = 0; i < query->matches.count; i++) {
        const rw_archetype *archetype = query->matches.items[i];
        *rows += archetype->active_count;
        for (uint32_t first = 0; first < archetype->active_count; first += ROWS_IN_A_SHARE) {
            uint32_t rest = archetype->active_count - first;
            rw_share next = {archetype, first, rest < ROWS_IN_A_SHARE ? rest : ROWS_IN_A_SHARE};
            if (!rw_array_push(&query->ecs->allocator, &query->shares, next))
                return false;
        }
    }
    return true;
}

typedef struct parallel_run {
    const rw_query *query;
    void (*system)(const rw_batch *batch, void *user);
    void *user;
} parallel_run;

static void run_share(void *user, uint32_t number) {
    const parallel_run *run = user;
    rw_batch batch = rw_query_batch(run->query, run->query->shares.items[number]);
    run->system(&batch, run->user);
}

rw_status rw_query_each_in_parallel(rw_query *query,
                                    void (*system)(const rw_batch *batch, void *user), void *user) {
    if (!query || !system)
        return RW_INVALID;
    uint32_t rows;
    if (!rw_query_catch_up(query) || !list_shares(query, &rows))
        return RW_NO_MEMORY;
    rw_ecs *ecs = query->ecs;
    rw_query_begin_run(query);
    rw_workers alone = {.threads = 1};
    rw_workers_run(rows < FEWEST_ROWS_FOR_THREADS ? &alone : &ecs->workers, &ecs->allocator,
                   query->shares.count, run_share, &(parallel_run){query, system, user});
    for (uint32_t i = 0; i < query->shares.count && !query->is_abandoned; i++) {
        rw_batch batch = rw_query_batch(query, query->shares.items[i]);
        rw_query_announce_writes(query, &batch);
    }
    return rw_query_end_run(query);
}
