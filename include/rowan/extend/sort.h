/* Sorting. The C library's orders equal items differently on each system, and so would a game. */
#ifndef ROWAN_EXTEND_SORT_H
#define ROWAN_EXTEND_SORT_H

#include <stddef.h>

/* Both are stable: items that compare equal keep their order. `items` may be NULL if there are
 * none. */
void rw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void rw_sort_with(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *, void *user), void *user);

#endif
