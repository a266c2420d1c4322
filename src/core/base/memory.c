#include "rowan/extend/memory.h"
#include "core/base/columns.h"
#include "platform/pages.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
};

static void *system_reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

rw_allocator rw_default_allocator(void) {
    return (rw_allocator){.reallocate = system_reallocate};
}

void *rw_alloc(const rw_allocator *allocator, size_t size) {
    return allocator->reallocate(allocator->user, NULL, size ? size : 1);
}

void *rw_alloc_zeroed(const rw_allocator *allocator, size_t size) {
    void *block = rw_alloc(allocator, size);
    if (block)
        memset(block, 0, size);
    return block;
}

void rw_free(const rw_allocator *allocator, const void *block) {
    if (block)
        allocator->reallocate(allocator->user, (void *)block, 0);
}

char *rw_copy_text(const rw_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = rw_alloc(allocator, size);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}

bool rw_column_resize(const rw_allocator *allocator, void *column, size_t kept, size_t size) {
    char *block = rw_alloc(allocator, size + CACHE_LINE);
    if (!block)
        return false;
    /* The byte before a column says how far back its block begins. */
    size_t padding = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    char *start = block + padding;
    start[-1] = (char)padding;
    rw_pages_prefer_huge(start, size);

    char *old;
    memcpy(&old, column, sizeof old);
    if (old) {
        memcpy(start, old, kept);
        rw_column_free(allocator, old);
    }
    memcpy(column, &start, sizeof start);
    return true;
}

void rw_column_free(const rw_allocator *allocator, void *column) {
    char *start = column;
    if (start)
        rw_free(allocator, start - start[-1]);
}

bool rw_array_grow(const rw_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                   size_t item_size) {
    if (wanted > UINT32_MAX / 2)
        return false;
    size_t grown = *capacity < 4 ? 8 : (size_t)*capacity * 2;
    if (grown < wanted)
        grown = wanted;
    void *block;
    memcpy(&block, items, sizeof block);
    block = allocator->reallocate(allocator->user, block, grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
