/* The memory of a Lua state.
 *
 * Scripts make and drop small objects by the million, and the collector visits each. So those of
 * one size share a page, where they need no header. A page is filled from its lowest address, so
 * the collector, which goes from the newest object to the oldest, reads memory in order. Pages are
 * cut from huge ones. It goes to the system directly: a state's size is bounded by its own limit.
 */
#ifndef RW_SCRIPT_LUA_HEAP_H
#define RW_SCRIPT_LUA_HEAP_H

#include <stddef.h>
#include <stdint.h>

enum {
    RW_LUA_HEAP_CLASSES = 64,
};

typedef struct rw_lua_page rw_lua_page;

/* Empty when zeroed. */
typedef struct rw_lua_heap {
    rw_lua_page *open[RW_LUA_HEAP_CLASSES]; /* for each size, a ring of the pages with room */
    rw_lua_page *empty;
    rw_lua_page *regions; /* the first page of each */
    uint64_t last_serial;
} rw_lua_heap;

/* As a lua_Alloc. */
void *rw_lua_heap_resize(rw_lua_heap *heap, void *block, size_t old_size, size_t size);

/* A number that rises with each block that is made. `inside` points into a live block of at most a
 * kibibyte, as every table, function, coroutine and FFI value that a script can hold is. */
uint64_t rw_lua_heap_serial(const void *inside);

/* The JIT may make an FFI value late. So one gets a new number when it first becomes a key, which
 * cmake/libraries/luajit/patch.cmake has LuaJIT say by freeing NULL with the value's address as the
 * size. */
void rw_lua_heap_note_key(rw_lua_heap *heap, const void *inside);

/* Once every block has been freed. */
void rw_lua_heap_free(rw_lua_heap *heap);

#endif
