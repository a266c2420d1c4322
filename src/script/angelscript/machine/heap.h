/* The memory of one engine's AngelScript, counted against its limit. */
#ifndef RW_SCRIPT_ANGELSCRIPT_MACHINE_HEAP_H
#define RW_SCRIPT_ANGELSCRIPT_MACHINE_HEAP_H

#include "rowan/base.h"

typedef struct rw_as_heap {
    size_t used, limit;
    bool refused; /* a request has been, since this was last cleared */
    bool is_closed;
} rw_as_heap;

rw_as_heap *rw_as_heap_create(size_t limit);

/* The library keeps a few blocks for the whole process, so a heap lasts until its last has gone. */
void rw_as_heap_close(rw_as_heap *heap);

/* Whether so many more bytes are bearable. Garbage counts until the next look collects it, so only
 * what goes well past the limit is refused. */
bool rw_as_heap_admits(rw_as_heap *heap, size_t size);

/* Like realloc, whatever the limit. A block stays with the heap that made it, which may be NULL. */
void *rw_as_heap_resize(rw_as_heap *heap, void *block, size_t size);

/* One that keeps to the limit. */
rw_allocator rw_as_heap_allocator(rw_as_heap *heap);

#endif
