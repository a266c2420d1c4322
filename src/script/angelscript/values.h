/* What scripts hold: strings, and the type `Value`, which stands for whatever Lua would pass
 * without a type. Strings and tables are counted. A value that a function makes is the caller's
 * to release, and one that it is given is borrowed. Each false has set the host's problem. */
#ifndef RW_SCRIPT_ANGELSCRIPT_VALUES_H
#define RW_SCRIPT_ANGELSCRIPT_VALUES_H

#include "core/base/map.h"
#include "rowan/component.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/value.h"
#include "script/angelscript/machine.h"

/* What lies at an address of the machine's, whatever its alignment. */
#define RW_AS_AT(type, address)                                                                    \
    (((struct __attribute__((packed, may_alias)) { type held; } *)(address))->held)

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
    int64_t item; /* of a list of lists, or -1 for the whole */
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

/* NULL for no bytes, and when memory runs out. */
rw_as_text *rw_as_text_make(rw_as_host *host, const char *bytes, size_t length);
bool rw_as_text_append(rw_as_host *host, rw_as_text **text, const char *bytes, size_t length);
rw_as_text *rw_as_text_retain(rw_as_text *text);
void rw_as_text_release(rw_as_text *text);

static inline const char *rw_as_bytes(const rw_as_text *text) {
    return text ? text->bytes : "";
}

static inline size_t rw_as_length(const rw_as_text *text) {
    return text ? text->length : 0;
}

rw_as_value rw_as_retain(rw_as_value value);
void rw_as_release(rw_as_value value);

bool rw_as_make_string(rw_as_host *host, const char *bytes, size_t length, rw_as_value *value);
bool rw_as_make_table(rw_as_host *host, bool is_list, rw_as_value *value);

/* The result is borrowed. */
rw_as_value rw_as_table_get(const rw_as_table *table, const char *key, size_t length);
bool rw_as_table_set(rw_as_table *table, rw_as_text *key, rw_as_value value);
bool rw_as_list_insert(rw_as_table *list, uint32_t index, rw_as_value value);
void rw_as_list_remove(rw_as_table *list, uint32_t index);
void rw_as_free_tables(rw_as_host *host);

/* Frees the tables that only hold each other. */
void rw_as_collect_tables(rw_as_host *host);

bool rw_as_equal(rw_as_value first, rw_as_value second);
bool rw_as_number(rw_as_value value, double *number);

/* How many numbers a vector or a quat is; else 0. */
int rw_as_part_count(rw_as_kind kind);

/* For messages: "a string", "nil", ... */
const char *rw_as_kind_text(rw_as_value value);

/* As `print` shows it. */
void rw_as_write(rw_as_host *host, rw_buffer *out, rw_as_value value);

/* Between these values and the machine's typed places. */
bool rw_as_load(rw_as_host *host, rw_as_place place, rw_as_value *value);
bool rw_as_store(rw_as_host *host, rw_as_place place, rw_as_value value);

/* Stores a value as a native function's result, and releases it. */
bool rw_as_give(rw_as_frame *frame, rw_as_value value);

/* Between these values and the engine's. `loose` may be NULL. */
bool rw_as_import(rw_as_host *host, const rw_value *loose, rw_as_value *value);
rw_value *rw_as_export(rw_as_host *host, rw_arena *arena, rw_as_value value);

#endif
