#include "rowan/extend/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_BLOCK = 2048,
    LARGEST_STEP = 4 << 20,
};

struct rw_arena_block {
    rw_arena_block *older;
    size_t size;
};

void *rw_arena_alloc_slow(rw_arena *arena, size_t size) {
    size_t block_size = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK;
    if (block_size > LARGEST_STEP)
        block_size = LARGEST_STEP;
    if (block_size <= size)
        block_size = size + FIRST_BLOCK;
    rw_arena_block *block = rw_alloc(arena->allocator, sizeof *block + block_size);
    arena->failed |= !block;
    if (!block)
        return NULL;
    *block = (rw_arena_block){.older = arena->blocks, .size = block_size};
    arena->blocks = block;
    arena->cursor = (char *)(block + 1) + size;
    arena->left = block_size - size;
    return block + 1;
}

void *rw_arena_zeroed(rw_arena *arena, size_t size) {
    void *block = rw_arena_alloc(arena, size);
    return block ? memset(block, 0, size) : NULL;
}

void *rw_arena_copy(rw_arena *arena, const void *bytes, size_t size) {
    void *copy = rw_arena_alloc(arena, size);
    if (copy && size)
        memcpy(copy, bytes, size);
    return copy;
}

char *rw_arena_text(rw_arena *arena, const char *text, size_t length) {
    char *copy = rw_arena_alloc(arena, length + 1);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *rw_arena_format(rw_arena *arena, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : rw_arena_alloc(arena, (size_t)length + 1);
    if (!text)
        return NULL;
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}

size_t rw_arena_size(const rw_arena *arena) {
    size_t size = 0;
    for (const rw_arena_block *block = arena->blocks; block; block = block->older)
        size += sizeof *block + block->size;
    return size;
}

bool rw_arena_holds(const rw_arena *arena, const void *address) {
    for (const rw_arena_block *block = arena->blocks; block; block = block->older) {
        if ((uintptr_t)address - (uintptr_t)(block + 1) < block->size)
            return true;
    }
    return false;
}

static void free_blocks(const rw_allocator *allocator, rw_arena_block *block) {
    while (block) {
        rw_arena_block *older = block->older;
        rw_free(allocator, block);
        block = older;
    }
}

void rw_arena_reset(rw_arena *arena) {
    rw_arena_block *newest = arena->blocks;
    arena->failed = false;
    if (!newest)
        return;
    free_blocks(arena->allocator, newest->older);
    newest->older = NULL;
    arena->cursor = (char *)(newest + 1);
    arena->left = newest->size;
}

void rw_arena_free(rw_arena *arena) {
    free_blocks(arena->allocator, arena->blocks);
    *arena = (rw_arena){.allocator = arena->allocator};
}
