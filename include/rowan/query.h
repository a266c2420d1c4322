/* Queries hand a system whole arrays of components. Watches tell it what has changed. */
#ifndef ROWAN_QUERY_H
#define ROWAN_QUERY_H

#include "rowan/component.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RW_MAX_TERMS = 8,
};

typedef enum rw_match {
    RW_REQUIRED,
    RW_OPTIONAL, /* its column is NULL in a batch of nodes without it */
    RW_WITHOUT,
} rw_match;

typedef struct rw_term {
    rw_component component;
    rw_match match;
    /* The system writes this column: every node of a batch then counts as changed.
     * Strings and lists change through rw_node_set alone. */
    bool writes;
} rw_term;

typedef struct rw_batch {
    rw_nodes nodes;
    void *columns[RW_MAX_TERMS]; /* one array of structs for each term */
} rw_batch;

typedef struct rw_query rw_query;

/* The world owns the query, and keeps it up to date. Fails with RW_LIMIT past RW_MAX_TERMS, and
 * with RW_INVALID if a component is unknown or no term is required. */
rw_status rw_query_create(rw_world *world, const rw_term *terms, size_t count, rw_query **query);
void rw_query_destroy(rw_query *query); /* accepts NULL */

/* Calls `system` once for each group of matching nodes that take part. A batch lives until `system`
 * returns. Components that it adds or removes do so afterwards, in order; the status is theirs. */
rw_status rw_query_each(rw_query *query,
                        void (*system)(rw_world *world, const rw_batch *batch, void *user),
                        void *user);

/* The same on the world's threads, in batches that do not depend on their number. `system` may use
 * its batch, and arrays that were fetched beforehand; it must call nothing that takes the world. */
rw_status rw_query_each_in_parallel(rw_query *query,
                                    void (*system)(const rw_batch *batch, void *user), void *user);

enum {
    RW_WATCH_VALUE = 1 << 0,    /* attached, written, activated or deactivated */
    RW_WATCH_MOVEMENT = 1 << 1, /* the node's world transform */
    RW_WATCH_LAYER = 1 << 2,
    RW_WATCH_PARENT = 1 << 3,   /* the node, or one above it, has a new parent */
    RW_WATCH_TELEPORT = 1 << 4, /* the node, or one above it */
    RW_WATCH_LOSS = 1 << 5,     /* the component has been removed from a node that lives on */
};

/* A list of the nodes with one component to which something has happened. */
typedef struct rw_watch rw_watch;

/* The world owns the watch. */
rw_status rw_watch_create(rw_world *world, rw_component component, uint32_t events,
                          rw_watch **watch);
void rw_watch_destroy(rw_watch *watch); /* accepts NULL */

/* The nodes since the last take, each once. Those that have lost the component are left out,
 * unless the watch is for that.
 * They live until the next take, or until a node is next made. */
rw_nodes rw_watch_take(rw_watch *watch);

#ifdef __cplusplus
}
#endif

#endif
