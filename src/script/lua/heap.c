#include "script/lua/heap.h"

#include "platform/pages.h"
#include "rowan/extend/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEP = 16,
    LARGEST_SMALL = STEP * RW_LUA_HEAP_CLASSES,
    PAGE = 32 << 10,
    REGION = 2 << 20,
    HEADER = 256,
    WORDS = (PAGE / (STEP + sizeof(uint64_t)) + 63) / 64,
    AHEAD = 512, /* bytes */
};

#define HAS_BEEN_KEY (UINT64_C(1) << 63) /* in a serial */

struct rw_lua_page {
    uint32_t size_class, used, capacity;
    uint32_t reciprocal; /* 2^32 over the size of a block, rounded up */
    uint32_t first_word; /* of `is_free`, that may have a bit set */
    rw_lua_page *previous, *next;
    rw_lua_page *older_region;
    uint64_t is_free[WORDS]; /* a bit for each block */
};

_Static_assert(sizeof(rw_lua_page) <= HEADER, "blocks start after the header");

static size_t class_of(size_t size) {
    return (size - 1) / STEP;
}

static rw_lua_page *page_of(const void *inside) {
    return (rw_lua_page *)((const char *)inside - (uintptr_t)inside % PAGE);
}

static uint32_t index_of(const rw_lua_page *page, const void *inside) {
    uint64_t offset = (uintptr_t)inside % PAGE - HEADER;
    return (uint32_t)(offset * page->reciprocal >> 32);
}

/* They stand at the end of the page, backward, so that the blocks stay side by side. */
static uint64_t *serial_at(rw_lua_page *page, size_t index) {
    return (uint64_t *)((char *)page + PAGE) - 1 - index;
}

static uint64_t *serial_of(const void *inside) {
    return serial_at(page_of(inside), index_of(page_of(inside), inside));
}

uint64_t rw_lua_heap_serial(const void *inside) {
    return *serial_of(inside) & ~HAS_BEEN_KEY;
}

void rw_lua_heap_note_key(rw_lua_heap *heap, const void *inside) {
    uint64_t *serial = serial_of(inside);
    if (!(*serial & HAS_BEEN_KEY))
        *serial = ++heap->last_serial | HAS_BEEN_KEY;
}

static bool add_region(rw_lua_heap *heap) {
    char *region = rw_pages_allocate(REGION);
    if (!region)
        return false;
    rw_pages_prefer_huge(region, REGION);
    for (size_t offset = REGION; offset > 0; offset -= PAGE) {
        rw_lua_page *page = (rw_lua_page *)(region + offset - PAGE);
        page->next = heap->empty;
        heap->empty = page;
    }
    heap->empty->older_region = heap->regions;
    heap->regions = heap->empty;
    return true;
}

/* It goes to the end of the ring, so the collector has finished with it before it is filled. */
static void open_page(rw_lua_page **ring, rw_lua_page *page) {
    if (!*ring)
        *ring = page->previous = page;
    page->next = *ring;
    page->previous = (*ring)->previous;
    page->previous->next = page;
    page->next->previous = page;
}

static void close_page(rw_lua_page **ring, const rw_lua_page *page) {
    page->previous->next = page->next;
    page->next->previous = page->previous;
    if (*ring == page)
        *ring = page->next == page ? NULL : page->next;
}

static rw_lua_page *start_page(rw_lua_heap *heap, size_t size_class) {
    if (!heap->empty && !add_region(heap))
        return NULL;
    rw_lua_page *page = heap->empty;
    heap->empty = page->next;
    page->first_word = 0;
    /* The lowest is always taken, so a bit past its capacity never is. */
    memset(page->is_free, 0xFF, sizeof page->is_free);
    page->size_class = (uint32_t)size_class;
    page->used = 0;
    size_t size = (size_class + 1) * STEP;
    page->capacity = (uint32_t)((PAGE - HEADER) / (size + sizeof(uint64_t)));
    page->reciprocal = (uint32_t)(UINT32_MAX / size + 1);
    open_page(&heap->open[size_class], page);
    return page;
}

static inline void *take(rw_lua_heap *heap, size_t size) {
    if (size > LARGEST_SMALL)
        return malloc(size);
    size_t size_class = class_of(size);
    rw_lua_page *page =
        heap->open[size_class] ? heap->open[size_class] : start_page(heap, size_class);
    if (!page)
        return NULL;
    while (!page->is_free[page->first_word])
        page->first_word++;
    uint64_t *word = &page->is_free[page->first_word];
    size_t index = (size_t)page->first_word * 64 + (size_t)__builtin_ctzll(*word);
    *word &= *word - 1;
    char *block = (char *)page + HEADER + index * (size_class + 1) * STEP;
    __builtin_prefetch(block + AHEAD, 1);
    *serial_at(page, index) = ++heap->last_serial;
    if (++page->used == page->capacity)
        close_page(&heap->open[size_class], page);
    return block;
}

static inline void give_back(rw_lua_heap *heap, void *block, size_t size) {
    if (size > LARGEST_SMALL) {
        free(block);
        return;
    }
    /* LuaJIT gives too small a size for a closure that it had no memory to finish. */
    rw_lua_page *page = page_of(block);
    rw_lua_page **list = &heap->open[page->size_class];
    uint32_t index = index_of(page, block);
    page->is_free[index / 64] |= UINT64_C(1) << index % 64;
    page->first_word = index / 64 < page->first_word ? index / 64 : page->first_word;
    __builtin_prefetch((const void *)((uintptr_t)block - AHEAD));
    if (page->used-- == page->capacity) {
        open_page(list, page);
    } else if (page->used == 0) {
        close_page(list, page);
        page->next = heap->empty;
        heap->empty = page;
    }
}

void *rw_lua_heap_resize(rw_lua_heap *heap, void *block, size_t old_size, size_t size) {
    if (!block)
        return size ? take(heap, size) : NULL;
    if (size == 0) {
        give_back(heap, block, old_size);
        return NULL;
    }
    if (old_size > LARGEST_SMALL && size > LARGEST_SMALL)
        return realloc(block, size);
    if (class_of(old_size) == class_of(size))
        return block;
    void *moved = take(heap, size);
    if (moved) {
        memcpy(moved, block, old_size < size ? old_size : size);
        give_back(heap, block, old_size);
    }
    return moved;
}

void rw_lua_heap_free(rw_lua_heap *heap) {
    for (rw_lua_page *region = heap->regions, *older; region; region = older) {
        older = region->older_region;
        rw_pages_free(region);
    }
    *heap = (rw_lua_heap){0};
}
