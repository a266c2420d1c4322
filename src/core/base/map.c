#include "core/base/map.h"

#include "core/base/hash.h"

static rw_map_entry *probe(const rw_map *map, const void *key, size_t length, uint32_t hash) {
    uint32_t mask = map->capacity - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        rw_map_entry *entry = &map->entries[at];
        if (!entry->key)
            return entry;
        if (entry->hash == hash && entry->length == length && memcmp(entry->key, key, length) == 0)
            return entry;
    }
}

static bool grow(const rw_allocator *allocator, rw_map *map) {
    if (map->capacity > UINT32_MAX / 2)
        return false;
    rw_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.entries = rw_alloc_zeroed(allocator, grown.capacity * sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        const rw_map_entry *entry = &map->entries[i];
        if (entry->key)
            *probe(&grown, entry->key, entry->length, entry->hash) = *entry;
    }
    rw_free(allocator, map->entries);
    *map = grown;
    return true;
}

uint32_t *rw_map_get(const rw_map *map, const void *key, size_t length) {
    if (map->count == 0)
        return NULL;
    rw_map_entry *entry = probe(map, key, length, (uint32_t)rw_hash_bytes(0, key, length));
    return entry->key ? &entry->value : NULL;
}

bool rw_map_put(const rw_allocator *allocator, rw_map *map, const void *key, size_t length,
                uint32_t value) {
    if (map->count >= map->capacity / 2 && !grow(allocator, map))
        return false;
    uint32_t hash = (uint32_t)rw_hash_bytes(0, key, length);
    rw_map_entry *entry = probe(map, key, length, hash);
    if (!entry->key) {
        *entry = (rw_map_entry){.key = key, .length = (uint32_t)length, .hash = hash};
        map->count++;
    }
    entry->value = value;
    return true;
}

bool rw_map_keep(rw_arena *arena, rw_map *map, const char *text, uint32_t value) {
    const char *key = rw_arena_string(arena, text);
    bool is_kept = key && rw_map_put(arena->allocator, map, key, strlen(key), value);
    arena->failed |= !is_kept;
    return is_kept;
}

bool rw_map_is_first(rw_arena *arena, rw_map *map, const char *text) {
    bool is_first = !rw_map_find(map, text);
    if (is_first)
        rw_map_keep(arena, map, text, 0);
    return is_first;
}

void rw_map_clear(rw_map *map) {
    if (map->count > 0)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void rw_map_free(const rw_allocator *allocator, rw_map *map) {
    rw_free(allocator, map->entries);
    *map = (rw_map){0};
}
