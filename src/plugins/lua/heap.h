/* The memory of a Lua state.
 *
 * Scripts make and drop small objects by the million, and the collector visits each. So those of
 * one size share a page, where they need no header and are reused side by side, and pages are cut
 * from huge ones. It goes to the system directly: a state's size is bounded by its own limit. */
#ifndef RW_PLUGINS_LUA_HEAP_H
#define RW_PLUGINS_LUA_HEAP_H

#include <stddef.h>

enum {
    RW_LUA_HEAP_CLASSES = 32,
};

typedef struct rw_lua_page rw_lua_page;

/* Empty when zeroed. */
typedef struct rw_lua_heap {
    rw_lua_page *open[RW_LUA_HEAP_CLASSES]; /* for each size, the pages with room */
    rw_lua_page *empty;
    rw_lua_page *regions; /* the first page of each */
} rw_lua_heap;

/* As a lua_Alloc. */
void *rw_lua_heap_resize(rw_lua_heap *heap, void *block, size_t old_size, size_t size);

/* Once every block has been freed. */
void rw_lua_heap_free(rw_lua_heap *heap);

#endif
