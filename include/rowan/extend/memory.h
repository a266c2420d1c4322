/* Allocation and growable arrays. Every allocation can fail, and every caller checks. */
#ifndef ROWAN_EXTEND_MEMORY_H
#define ROWAN_EXTEND_MEMORY_H

#include "rowan/base.h"

#define RW_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#ifdef __MINGW32__
#define RW_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#else
#define RW_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#endif
#define RW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

void *rw_alloc(const rw_allocator *allocator, size_t size);
void *rw_alloc_zeroed(const rw_allocator *allocator, size_t size);
void rw_free(const rw_allocator *allocator, const void *block);
char *rw_copy_text(const rw_allocator *allocator, const char *text);

/* A growable array, empty when zeroed. The macros take its address, and evaluate that twice. */
#define RW_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

bool rw_array_grow(const rw_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                   size_t item_size);

/* These two are false when memory runs out, and then leave the array as it was. */
#define rw_array_reserve(allocator, array, wanted)                                                 \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     rw_array_grow((allocator), &(array)->items, &(array)->capacity, (wanted),                     \
                   sizeof((array)->items[0])))
#define rw_array_push(allocator, array, ...)                                                       \
    (rw_array_reserve(allocator, array, (size_t)(array)->count + 1) &&                             \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define rw_array_free(allocator, array)                                                            \
    (rw_free((allocator), (array)->items), (array)->items = NULL,                                  \
     (array)->count = (array)->capacity = 0)

#endif
