#include "script/angelscript/machine/heap.h"

#include <stdlib.h>

typedef struct header {
    _Alignas(16) rw_as_heap *heap;
    size_t size; /* with the header */
} header;

static const double overshoot = 1.5;

rw_as_heap *rw_as_heap_create(size_t limit) {
    rw_as_heap *heap = malloc(sizeof *heap);
    if (heap)
        *heap = (rw_as_heap){.limit = limit};
    return heap;
}

static void free_if_done(rw_as_heap *heap) {
    if (heap && heap->is_closed && heap->used == 0)
        free(heap);
}

void rw_as_heap_close(rw_as_heap *heap) {
    if (heap)
        heap->is_closed = true;
    free_if_done(heap);
}

bool rw_as_heap_admits(rw_as_heap *heap, size_t size) {
    bool admits = (double)heap->used + (double)size <= (double)heap->limit * overshoot;
    heap->refused |= !admits;
    return admits;
}

void *rw_as_heap_resize(rw_as_heap *heap, void *block, size_t size) {
    header *old = block ? (header *)block - 1 : NULL;
    header before = old ? *old : (header){heap, 0};
    header *resized = size > 0 ? realloc(old, sizeof *old + size) : NULL;
    if (size > 0 && !resized)
        return NULL;
    if (resized)
        *resized = (header){before.heap, sizeof *resized + size};
    else
        free(old);
    if (before.heap)
        before.heap->used += (resized ? resized->size : 0) - before.size;
    free_if_done(before.heap);
    return resized ? resized + 1 : NULL;
}

static void *resize_within_limit(void *heap, void *block, size_t size) {
    size_t held = block ? ((const header *)block - 1)->size : 0;
    if (size > held && !rw_as_heap_admits(heap, size - held))
        return NULL;
    return rw_as_heap_resize(heap, block, size);
}

rw_allocator rw_as_heap_allocator(rw_as_heap *heap) {
    return (rw_allocator){resize_within_limit, heap};
}
