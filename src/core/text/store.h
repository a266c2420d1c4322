/* Where a parser puts values: an arena, and an index that finds keys in its large tables. */
#ifndef RW_CORE_TEXT_STORE_H
#define RW_CORE_TEXT_STORE_H

#include "rowan/extend/value.h"

#include <string.h>

enum {
    RW_SMALL_TABLE = 24, /* up to this many members, walking them beats hashing */
    RW_SHORT_TEXT = 16,
};

/* A key or a string that has been read. */
typedef struct rw_text {
    const char *bytes;
    uint32_t length;
    bool kept;    /* it is terminated and in an arena; otherwise it lies in the source */
    uint8_t kind; /* as rw_value.key_kind */
} rw_text;

static inline rw_text rw_text_between(const char *start, const char *end) {
    return (rw_text){.bytes = start, .length = (uint32_t)(end - start)};
}

typedef struct rw_store_entry rw_store_entry;

/* Start one as `(rw_store){.arena = arena}`. */
typedef struct rw_store {
    rw_arena *arena;
    rw_store_entry *entries;
    size_t count, capacity;
} rw_store;

/* Frees the index and leaves the arena alone. The store can be used again. */
void rw_store_forget(rw_store *store);

rw_value *rw_store_find_indexed(const rw_store *store, const rw_value *table, rw_text key);
bool rw_store_index_last(rw_store *store, const rw_value *table);

static inline bool rw_has_key(const rw_value *member, rw_text key) {
    return member->key_length == key.length &&
           (key.length == 0 || member->key[0] == key.bytes[0]) && member->key_kind == key.kind &&
           memcmp(member->key, key.bytes, key.length) == 0;
}

static inline rw_value *rw_store_find(const rw_store *store, const rw_value *table, rw_text key) {
    if (RW_UNLIKELY(table->count > RW_SMALL_TABLE))
        return rw_store_find_indexed(store, table, key);
    rw_value *member = table->first;
    while (member && !rw_has_key(member, key))
        member = member->next;
    return member;
}

/* The rest give NULL when memory runs out. */

static inline const char *rw_store_text(rw_store *store, rw_text text) {
    if (text.kept)
        return text.bytes;
    if (text.length >= RW_SHORT_TEXT)
        return rw_arena_text(store->arena, text.bytes, text.length);
    char *copy = rw_arena_alloc(store->arena, RW_SHORT_TEXT);
    if (RW_UNLIKELY(!copy))
        return NULL;
    /* A copy of fixed size needs no call, and the source's padding makes it safe. */
    memcpy(copy, text.bytes, RW_SHORT_TEXT);
    copy[text.length] = '\0';
    return copy;
}

/* A null value whose entry begins at `offset`. */
static inline rw_value *rw_store_value(rw_store *store, uint32_t offset) {
    rw_value *value = rw_arena_alloc(store->arena, sizeof *value);
    if (RW_UNLIKELY(!value))
        return NULL;
    memset(value, 0, sizeof *value);
    value->key_start = offset;
    return value;
}

static inline rw_value *rw_store_add_item(rw_store *store, rw_value *container, uint32_t offset) {
    rw_value *item = rw_store_value(store, offset);
    if (RW_UNLIKELY(!item))
        return NULL;
    *(container->last ? &container->last->next : &container->first) = item;
    container->last = item;
    container->count++;
    return item;
}

/* The table must not have the key yet. */
static inline rw_value *rw_store_add_member(rw_store *store, rw_value *table, rw_text key,
                                            uint32_t offset) {
    const char *name = rw_store_text(store, key);
    rw_value *member = name ? rw_store_add_item(store, table, offset) : NULL;
    if (RW_UNLIKELY(!member))
        return NULL;
    member->key = name;
    member->key_length = key.length;
    member->key_kind = key.kind;
    if (RW_UNLIKELY(table->count > RW_SMALL_TABLE) && !rw_store_index_last(store, table))
        return NULL;
    return member;
}

#endif
