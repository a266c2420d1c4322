/* Loosely typed data, as files, scripts and events hold it. */
#ifndef ROWAN_VALUE_H
#define ROWAN_VALUE_H

#include "rowan/base.h"
#include "rowan/maths.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_value_kind {
    RW_VALUE_NULL,
    RW_VALUE_BOOL,
    RW_VALUE_INT,
    RW_VALUE_FLOAT,
    RW_VALUE_STRING,
    RW_VALUE_DATE, /* a TOML date or time, in `text` */
    RW_VALUE_NODE,
    RW_VALUE_ARRAY,
    RW_VALUE_TABLE,
} rw_value_kind;

/* The members of an array or a table are a list: `first`, then each one's `next`.
 * A value owns nothing. Whoever hands one out says how long it lives.
 *
 * To build one, start from zeros and set `kind` and its field of the union; in a table, `key` too.
 * The counts may stay 0 for terminated strings, and the other fields are the engine's. */
typedef struct rw_value {
    uint8_t kind;     /* an rw_value_kind */
    uint8_t style;    /* how a file spelled it; 0 otherwise */
    uint8_t key_kind; /* 0 for a string; else `key` spells a value of this kind */
    uint32_t count;   /* of members, or of bytes in `text` */
    const char *key;  /* within a table */
    const char *tag;  /* the type's name, as in `Capsule(r: 1)` or `vec3(1, 2, 3)`; or NULL */
    struct rw_value *next;
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *text;
        rw_node node;
        struct rw_value *first;
    };
    struct rw_value *last;
    uint32_t key_length;
    uint32_t key_start, start, end; /* byte offsets in the file that it came from */
} rw_value;

/* The member with exactly this key. NULL if there is none, or `table` is NULL or no table. */
const rw_value *rw_value_get(const rw_value *table, const char *key);

/* False, with `*number` as it was, unless `value` is an integer or a float. It may be NULL. */
bool rw_value_number(const rw_value *value, double *number);

/* These build values on the stack. `key` is NULL except within a table. Nothing is copied. */
rw_value rw_value_of_bool(const char *key, bool boolean);
rw_value rw_value_of_number(const char *key, double number);  /* an integer if it is whole */
rw_value rw_value_of_text(const char *key, const char *text); /* nil for NULL */
rw_value rw_value_of_node(const char *key, rw_node node);

/* Links an array of members: into a table if they have keys, and else into a list. */
rw_value rw_value_of_members(const char *key, rw_value *members, size_t count);

/* What scripts take for a `vec3`. It keeps its numbers in `members`. */
rw_value rw_value_of_vec3(const char *key, rw_vec3 vector, rw_value members[3]);

#ifdef __cplusplus
}
#endif

#endif
