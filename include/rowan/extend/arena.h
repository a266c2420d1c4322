/* Memory for things that share a lifetime: allocated one by one, freed together. */
#ifndef ROWAN_EXTEND_ARENA_H
#define ROWAN_EXTEND_ARENA_H

#include "rowan/extend/memory.h"

#include <string.h>

typedef struct rw_arena_block rw_arena_block;

/* Start one as `(rw_arena){.allocator = allocator}`. */
typedef struct rw_arena {
    const rw_allocator *allocator;
    rw_arena_block *blocks;
    char *cursor;
    size_t left;
    bool failed; /* an allocation has, so that a builder can check once, at the end */
} rw_arena;

void *rw_arena_alloc_slow(rw_arena *arena, size_t size);

/* Aligned to 8 bytes and not initialised. NULL when memory runs out. */
static inline void *rw_arena_alloc(rw_arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (RW_UNLIKELY(size >= arena->left))
        return rw_arena_alloc_slow(arena, size);
    void *block = arena->cursor;
    arena->cursor += size;
    arena->left -= size;
    return block;
}

void *rw_arena_zeroed(rw_arena *arena, size_t size);
void *rw_arena_copy(rw_arena *arena, const void *bytes, size_t size);

/* A terminated copy of `length` bytes. */
char *rw_arena_text(rw_arena *arena, const char *text, size_t length);

static inline char *rw_arena_string(rw_arena *arena, const char *text) {
    return rw_arena_text(arena, text, strlen(text));
}

char *rw_arena_format(rw_arena *arena, const char *format, ...) RW_PRINTF(2, 3);

/* The bytes that it has taken from its allocator. */
size_t rw_arena_size(const rw_arena *arena);
bool rw_arena_holds(const rw_arena *arena, const void *address);

/* Forgets everything but keeps the newest block, so that a steady load allocates nothing. */
void rw_arena_reset(rw_arena *arena);
void rw_arena_free(rw_arena *arena);

#endif
