/* A hash table from bytes to numbers. It borrows its keys, which must outlive it. */
#ifndef RW_CORE_BASE_MAP_H
#define RW_CORE_BASE_MAP_H

#include "rowan/extend/arena.h"

typedef struct rw_map_entry {
    const void *key; /* NULL in an empty entry */
    uint32_t length, hash;
    uint32_t value;
} rw_map_entry;

/* Empty when zeroed. */
typedef struct rw_map {
    rw_map_entry *entries;
    uint32_t count, capacity;
} rw_map;

/* The key's value, or NULL. The pointer lives until the next put. */
uint32_t *rw_map_get(const rw_map *map, const void *key, size_t length);

/* Adds the key or replaces its value. False when memory runs out. */
bool rw_map_put(const rw_allocator *allocator, rw_map *map, const void *key, size_t length,
                uint32_t value);

static inline uint32_t *rw_map_find(const rw_map *map, const char *text) {
    return rw_map_get(map, text, strlen(text));
}

/* These two put a copy of a text, which lives in the arena. The arena notes a lack of memory. The
 * second is for what is done once: it is true if the map did not have the text. */
bool rw_map_keep(rw_arena *arena, rw_map *map, const char *text, uint32_t value);
bool rw_map_is_first(rw_arena *arena, rw_map *map, const char *text);

/* Forgets every key, but keeps the room. */
void rw_map_clear(rw_map *map);

void rw_map_free(const rw_allocator *allocator, rw_map *map);

#endif
