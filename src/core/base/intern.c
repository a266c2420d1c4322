#include "core/base/intern.h"

#include "core/base/hash.h"

enum {
    CLASS_STEP = 16,
};

static size_t class_of(size_t length) {
    return length / CLASS_STEP;
}

static rw_interned *find(const rw_interner *interner, const void *bytes, size_t length,
                         uint32_t hash) {
    if (interner->capacity == 0)
        return NULL;
    rw_interned *entry = interner->buckets[hash & (interner->capacity - 1)];
    for (; entry; entry = entry->next) {
        if (entry->hash == hash && entry->length == length && memcmp(entry + 1, bytes, length) == 0)
            return entry;
    }
    return NULL;
}

static void chain(rw_interner *interner, rw_interned *entry) {
    rw_interned **bucket = &interner->buckets[entry->hash & (interner->capacity - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(rw_interner *interner) {
    uint32_t old_capacity = interner->capacity;
    rw_interned **old = interner->buckets;
    uint32_t capacity = old_capacity ? old_capacity * 4 : 256;
    rw_interned **buckets = rw_alloc_zeroed(interner->arena.allocator, capacity * sizeof(void *));
    if (!buckets)
        return false;
    interner->buckets = buckets;
    interner->capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        for (rw_interned *entry = old[i], *next; entry; entry = next) {
            next = entry->next;
            chain(interner, entry);
        }
    }
    rw_free(interner->arena.allocator, old);
    return true;
}

static rw_interned *allocate(rw_interner *interner, size_t length) {
    size_t size_class = class_of(length);
    if (size_class >= RW_INTERN_CLASSES)
        return rw_alloc(interner->arena.allocator, sizeof(rw_interned) + length + 1);
    rw_interned *entry = interner->spare[size_class];
    if (!entry)
        return rw_arena_alloc(&interner->arena, sizeof *entry + (size_class + 1) * CLASS_STEP);
    interner->spare[size_class] = entry->next;
    return entry;
}

const void *rw_intern(rw_interner *interner, const void *bytes, size_t length) {
    if (length > UINT32_MAX)
        return NULL;
    uint32_t hash = (uint32_t)rw_hash_bytes(0, bytes, length);
    rw_interned *entry = find(interner, bytes, length, hash);
    if (entry) {
        entry->references++;
        return entry + 1;
    }
    if (interner->count >= interner->capacity && !grow(interner))
        return NULL;
    entry = allocate(interner, length);
    if (!entry)
        return NULL;
    *entry = (rw_interned){.references = 1, .hash = hash, .length = (uint32_t)length};
    char *copy = (char *)(entry + 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    chain(interner, entry);
    interner->count++;
    return copy;
}

const char *rw_intern_text(rw_interner *interner, const char *text) {
    return rw_intern(interner, text, strlen(text));
}

const char *rw_intern_find(const rw_interner *interner, const char *text, size_t length) {
    rw_interned *entry = find(interner, text, length, (uint32_t)rw_hash_bytes(0, text, length));
    return entry ? (const char *)(entry + 1) : NULL;
}

void rw_intern_release(rw_interner *interner, const void *bytes) {
    if (!bytes)
        return;
    rw_interned *entry = rw_interned_header(bytes);
    if (--entry->references > 0)
        return;
    rw_interned **link = &interner->buckets[entry->hash & (interner->capacity - 1)];
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    interner->count--;

    size_t size_class = class_of(entry->length);
    if (size_class >= RW_INTERN_CLASSES) {
        rw_free(interner->arena.allocator, entry);
        return;
    }
    entry->next = interner->spare[size_class];
    interner->spare[size_class] = entry;
}

void rw_interner_free(rw_interner *interner) {
    for (uint32_t i = 0; i < interner->capacity; i++) {
        for (rw_interned *entry = interner->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            if (class_of(entry->length) >= RW_INTERN_CLASSES)
                rw_free(interner->arena.allocator, entry);
        }
    }
    rw_free(interner->arena.allocator, interner->buckets);
    rw_arena_free(&interner->arena);
}
