#include "core/text/store.h"

#include "core/base/hash.h"

enum {
    FIRST_CAPACITY = 128,
};

/* A table is known by its first member, because a parser may use the table's own place again. */
struct rw_store_entry {
    const rw_value *first; /* NULL in an empty entry */
    rw_value *member;
    uint64_t hash;
};

/* An address seeds the hash, so a file cannot be written to make its keys collide. */
static uint64_t hash_key(const rw_value *table, const char *key, size_t length) {
    return rw_hash_bytes(rw_hash_word(0, (uintptr_t)table->first), key, length);
}

void rw_store_forget(rw_store *store) {
    if (store->entries)
        rw_free(store->arena->allocator, store->entries);
    *store = (rw_store){.arena = store->arena};
}

rw_value *rw_store_find_indexed(const rw_store *store, const rw_value *table, rw_text key) {
    uint64_t hash = hash_key(table, key.bytes, key.length);
    size_t mask = store->capacity - 1;
    for (size_t at = hash & mask; store->entries[at].first; at = (at + 1) & mask) {
        const rw_store_entry *entry = &store->entries[at];
        if (entry->hash == hash && entry->first == table->first && rw_has_key(entry->member, key))
            return entry->member;
    }
    return NULL;
}

static void insert(rw_store *store, rw_store_entry entry) {
    size_t mask = store->capacity - 1;
    size_t at = entry.hash & mask;
    while (store->entries[at].first)
        at = (at + 1) & mask;
    store->entries[at] = entry;
    store->count++;
}

static bool grow(rw_store *store) {
    rw_store grown = {.arena = store->arena,
                      .capacity = store->capacity ? store->capacity * 2 : FIRST_CAPACITY};
    grown.entries =
        rw_alloc_zeroed(store->arena->allocator, grown.capacity * sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < store->capacity; i++) {
        if (store->entries[i].first)
            insert(&grown, store->entries[i]);
    }
    rw_store_forget(store);
    *store = grown;
    return true;
}

bool rw_store_index_last(rw_store *store, const rw_value *table) {
    bool was_small = table->count == RW_SMALL_TABLE + 1;
    for (rw_value *member = was_small ? table->first : table->last; member; member = member->next) {
        if (store->count >= store->capacity / 4 * 3 && !grow(store))
            return false;
        uint64_t hash = hash_key(table, member->key, member->key_length);
        insert(store, (rw_store_entry){table->first, member, hash});
    }
    return true;
}
