/* Builds values in an arena. */
#ifndef ROWAN_EXTEND_VALUE_H
#define ROWAN_EXTEND_VALUE_H

#include "rowan/extend/arena.h"
#include "rowan/maths.h"
#include "rowan/value.h"

enum {
    RW_MAX_VALUE_DEPTH = 128,
};

static inline bool rw_value_has_members(const rw_value *value) {
    return value->kind == RW_VALUE_ARRAY || value->kind == RW_VALUE_TABLE;
}

/* The first member. NULL for a value that has none, and for NULL. */
static inline rw_value *rw_value_first(const rw_value *value) {
    return value && rw_value_has_members(value) ? value->first : NULL;
}

/* Each of these gives NULL when memory runs out. */
rw_value *rw_value_new(rw_arena *arena, rw_value_kind kind);
rw_value *rw_value_new_bool(rw_arena *arena, bool boolean);
rw_value *rw_value_new_int(rw_arena *arena, int64_t integer);
rw_value *rw_value_new_float(rw_arena *arena, double number);
rw_value *rw_value_new_number(rw_arena *arena, double number);    /* an integer if it is whole */
rw_value *rw_value_new_string(rw_arena *arena, const char *text); /* copies the text */
rw_value *rw_value_new_vec3(rw_arena *arena, rw_vec3 vector);
rw_value *rw_value_new_node(rw_arena *arena, rw_node node);
rw_value *rw_value_new_numbers(rw_arena *arena, const char *tag, const double *numbers,
                               size_t count);

/* What a caller has against one value, leaving its members aside; or NULL. */
typedef const char *rw_value_rule(const rw_value *value);

/* What is wrong with a value that was built by hand; NULL if nothing is, or it is NULL. `rule` may
 * be NULL. */
const char *rw_value_fault(const rw_value *value, rw_value_rule *rule);

/* A deep copy with its own strings, and its key, but no `next`. */
rw_value *rw_value_copy(rw_arena *arena, const rw_value *value);

/* Appends to an array, or with a `key`, which is borrowed, to a table.
 * False if either value is NULL, so that the result of a builder can be passed unchecked. */
bool rw_value_append(rw_value *container, const char *key, rw_value *member);

/* Like rw_value_append, but a member with the same key is replaced in its place. */
bool rw_value_put(rw_value *table, const char *key, rw_value *member);

/* Links `member` in after `previous`, or first if that is NULL. */
bool rw_value_insert(rw_value *container, rw_value *previous, const char *key, rw_value *member);

void rw_value_remove(rw_value *container, const rw_value *member);

/* Gives `place` the content of `value`. It keeps its key and its place in its container.
 * Nothing happens if either is NULL. */
void rw_value_assign(rw_value *place, const rw_value *value);

void rw_value_set_key(rw_value *member, const char *key);

/* Whether two values mean the same: 1 is 1.0, and the order of a table's keys does not count. */
bool rw_value_equal(const rw_value *first, const rw_value *second);

/* The member of `table` that has the key of `like`. `guess`, which may be NULL, is tried first. */
rw_value *rw_value_counterpart(const rw_value *table, const rw_value *like, const rw_value *guess);

/* The member whose key matches without regard to case and underscores, or NULL. */
const rw_value *rw_value_get_loosely(const rw_value *table, const char *key);

/* For messages: "a string", "a list", ... */
const char *rw_value_kind_text(const rw_value *value);

#endif
