/* One counted copy of each distinct string or list, so that equal ones are the same pointer and a
 * copy is an increment. Small ones come from free lists: a steady game does not touch the heap. */
#ifndef RW_CORE_BASE_INTERN_H
#define RW_CORE_BASE_INTERN_H

#include "rowan/extend/arena.h"

/* Stands just before the bytes, which are aligned to 8 and followed by a zero. */
typedef struct rw_interned {
    struct rw_interned *next;
    uint64_t references;
    uint32_t hash, length;
    uint32_t first_named, first_tagged; /* heads of the tree's indexes */
} rw_interned;

enum {
    RW_INTERN_CLASSES = 32,
};

/* Start one as `(rw_interner){.arena.allocator = allocator}`. */
typedef struct rw_interner {
    rw_arena arena;
    rw_interned **buckets;
    uint32_t count, capacity;
    rw_interned *spare[RW_INTERN_CLASSES];
} rw_interner;

static inline rw_interned *rw_interned_header(const void *bytes) {
    return (rw_interned *)bytes - 1;
}

/* A new reference, or NULL when memory runs out. */
const void *rw_intern(rw_interner *interner, const void *bytes, size_t length);
const char *rw_intern_text(rw_interner *interner, const char *text);

/* The copy if there is one, without a new reference. */
const char *rw_intern_find(const rw_interner *interner, const char *text, size_t length);

/* These two accept NULL. */
static inline void rw_intern_retain(const void *bytes) {
    if (bytes)
        rw_interned_header(bytes)->references++;
}

void rw_intern_release(rw_interner *interner, const void *bytes);

/* Frees every copy, whatever its count. */
void rw_interner_free(rw_interner *interner);

#endif
