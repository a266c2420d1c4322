/* The forms of what scripts hold: see values.h. */
#ifndef RW_SCRIPT_ANGELSCRIPT_VALUE_TYPES_H
#define RW_SCRIPT_ANGELSCRIPT_VALUE_TYPES_H

#include "core/base/map.h"
#include "rowan/component.h"
#include "script/angelscript/machine/machine.h"

struct rw_as_text {
    size_t users, length, capacity;
    char bytes[]; /* terminated */
};

typedef struct rw_as_table rw_as_table;

typedef enum rw_as_kind {
    RW_AS_IS_NIL,
    RW_AS_IS_BOOL,
    RW_AS_IS_INT,
    RW_AS_IS_NUMBER,
    RW_AS_IS_STRING,
    RW_AS_IS_NODE,
    RW_AS_IS_VEC2,
    RW_AS_IS_VEC3,
    RW_AS_IS_QUAT,
    RW_AS_IS_TABLE,     /* or a list */
    RW_AS_IS_COMPONENT, /* a live view, of `component` on `node` */
} rw_as_kind;

/* Nil when zeroed. */
typedef struct rw_as_value {
    rw_as_kind kind;
    rw_component component;
    union {
        double parts[4];
        bool boolean;
        int64_t integer;
        double number;
        rw_as_text *text;
        rw_node node;
        rw_as_table *table;
    };
} rw_as_value;

typedef struct rw_as_member {
    rw_as_text *key;
    rw_as_value value; /* in a table, nil once it has been removed */
} rw_as_member;

/* Where a list has just been read from, until a script keeps it: `view["rgba"][3] = 1` writes back.
 */
typedef struct rw_as_origin {
    const rw_property *property; /* NULL if from no view */
    rw_node node;
    rw_component component;
    int64_t item;                         /* of a list of lists, or -1 for the whole */
    const struct rw_as_operation *setter; /* in the place of a view, for one such as `node.tags` */
} rw_as_origin;

struct rw_as_table {
    size_t users;
    bool is_list;
    rw_as_origin origin;
    uint32_t removed;
    RW_ARRAY(rw_as_member) members; /* in the order they were added */
    rw_map indices;
    rw_as_host *host;
    rw_as_table *previous, *next; /* among all of the host's, since counting misses cycles */
    /* While garbage is collected. */
    size_t outside_users;
    rw_as_table *next_reached;
};

#endif
