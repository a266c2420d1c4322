/* The state of the ECS. It is the first member of a world, and knows nothing of the tree. */
#ifndef RW_CORE_ECS_ECS_H
#define RW_CORE_ECS_ECS_H

#include "core/base/intern.h"
#include "core/base/map.h"
#include "core/base/workers.h"
#include "core/ecs/entities.h"
#include "rowan/extend/diagnostics.h"
#include "rowan/extend/schema.h"
#include "rowan/query.h"
#include "rowan/transform.h"

typedef struct rw_schema {
    rw_component_def def;
    bool has_references; /* strings or lists, which are counted */
    bool has_nodes;
    bool has_callbacks;
    const rw_property *shorthand;
    const char *const *const *option_aliases; /* for each property, beside its options */
    /* The key of a component whose kinds may be given as this one's `kind`, which adds it; and the
     * kind that this one then has, unless its alias gives one. Both are static, or both NULL. */
    const char *companion, *kind_with_companion;
    bool has_optionals;
    rw_inherit *inherit; /* may be NULL */
    void *inherit_user;
    rw_watch *watches;
} rw_schema;

typedef struct rw_column {
    rw_component component;
    bool disabled; /* part of the archetype's key, so that a query never tests rows */
    size_t size;
    char *data;
} rw_column;

/* How an archetype relates to one component. */
typedef struct rw_edge {
    uint32_t column;  /* plus 1; 0 if it has none */
    uint32_t toggled; /* the archetype with it added or removed, plus 1; 0 until first needed */
} rw_edge;

/* The nodes that have one set of components. Those that take part come first. */
typedef struct rw_archetype {
    rw_node *nodes;
    uint32_t count, active_count, capacity;
    uint32_t promised; /* spare rows that pools count on */
    uint32_t tally;    /* scratch, for counting the rows that a spawn needs; 0 at rest */
    uint32_t index;
    uint32_t column_count, edge_count;
    bool has_references, has_callbacks;
    rw_column *columns; /* in the order of registration */
    rw_edge *edges;     /* by component */
} rw_archetype;

typedef enum rw_command_kind {
    RW_COMMAND_SET,
    RW_COMMAND_REMOVE,
    RW_COMMAND_ENABLE,
    RW_COMMAND_DISABLE,
    RW_COMMAND_SYNC_ACTIVITY,
    RW_COMMAND_CALL,
} rw_command_kind;

typedef struct rw_command {
    rw_command_kind kind;
    rw_component component;
    rw_node node;
    void *data;        /* of a call; or of a set, and it then owns its references */
    uint32_t previous; /* the node's last earlier set or removal, plus 1; or 0 */
} rw_command;

typedef struct rw_ecs {
    rw_world_head head; /* the tree's; it is here because a world must begin with it */
    rw_entities entities;
    RW_ARRAY(rw_archetype *) archetypes;
    RW_ARRAY(rw_schema *) schemas; /* by component; item 0 is NULL */

    uint32_t locks; /* queries and callbacks under way; commands wait while there are any */
    RW_ARRAY(rw_command) commands;
    uint32_t commands_begun;
    uint32_t *last_commands; /* by slot, like `previous`; set for RW_ENTITY_HAS_COMMANDS */
    rw_arena command_data;
    bool must_sync_all; /* a command to sync activity could not be stored */

    rw_query *queries;
    uint32_t watched_events; /* of all watches */

    rw_workers workers;
    rw_allocator allocator;
    rw_diagnostics diagnostics;
    rw_reporter refusals; /* told why rw_node_set has given RW_INVALID; may be empty */
    rw_interner strings;
    rw_arena definitions; /* schemas, and the keys of the two maps */
    rw_map schema_names, archetype_keys;
} rw_ecs;

static inline rw_ecs *rw_world_ecs(const rw_world *world) {
    return (rw_ecs *)world;
}

static inline rw_world *rw_ecs_world(rw_ecs *ecs) {
    return (rw_world *)ecs;
}

/* NULL if there is no such component. */
static inline rw_schema *rw_ecs_schema(const rw_ecs *ecs, rw_component component) {
    return component < ecs->schemas.count ? ecs->schemas.items[component] : NULL;
}

static inline rw_archetype *rw_ecs_archetype_of(const rw_ecs *ecs, uint32_t slot) {
    return ecs->archetypes.items[ecs->entities.places[slot].archetype];
}

static inline rw_column *rw_archetype_column(const rw_archetype *archetype,
                                             rw_component component) {
    if (component >= archetype->edge_count || archetype->edges[component].column == 0)
        return NULL;
    return &archetype->columns[archetype->edges[component].column - 1];
}

static inline void *rw_column_cell(const rw_column *column, uint32_t row) {
    return column->data + column->size * row;
}

#endif
