/* A query, and the steps of running one. */
#ifndef RW_CORE_ECS_QUERY_H
#define RW_CORE_ECS_QUERY_H

#include "core/ecs/ecs.h"

/* All zero in an archetype that does not match. Without the component, it has only `rows`. */
typedef struct rw_term_column {
    char *data;
    uint32_t size, rows;
} rw_term_column;

/* Some rows of one archetype. */
typedef struct rw_share {
    const rw_archetype *archetype;
    uint32_t first, count;
} rw_share;

struct rw_query {
    rw_ecs *ecs;
    rw_query *next;
    rw_term terms[RW_MAX_TERMS];
    size_t term_count;
    RW_ARRAY(rw_archetype *) matches;
    RW_ARRAY(rw_share) shares;        /* of a parallel run */
    RW_ARRAY(rw_term_column) columns; /* of rw_query_move: for each archetype, one for each term */
    uint32_t seen;     /* archetypes are never removed, so only newer ones need a look */
    uint32_t runs;     /* under way */
    bool is_abandoned; /* destroyed by one of its own systems; the last run frees it */
};

/* Takes in new archetypes. False when memory runs out. */
bool rw_query_catch_up(rw_query *query);

rw_batch rw_query_batch(const rw_query *query, rw_share rows);

/* Between these two, no row moves. The second may free the query. */
void rw_query_begin_run(rw_query *query);
rw_status rw_query_end_run(rw_query *query);

void rw_query_announce_writes(const rw_query *query, const rw_batch *batch);

void rw_queries_free(rw_ecs *ecs);

#endif
