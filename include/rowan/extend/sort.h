/* Sorting. The C library's orders equal items differently on each system, and so would a game. */
#ifndef ROWAN_EXTEND_SORT_H
#define ROWAN_EXTEND_SORT_H

#include <stddef.h>

/* Negative, zero or positive, as a comparison gives. */
#define RW_COMPARE(first, second) (((first) > (second)) - ((first) < (second)))

/* Defines a comparison of two structs by one of their numbers. */
#define RW_COMPARE_BY(name, type, field)                                                           \
    static int name(const void *first, const void *second) {                                       \
        return RW_COMPARE(((const type *)first)->field, ((const type *)second)->field);            \
    }

/* For items that are texts, by their bytes. */
int rw_compare_texts(const void *first, const void *second);

/* Both are stable: items that compare equal keep their order. `items` may be NULL if there are
 * none. */
void rw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void rw_sort_with(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *, void *user), void *user);

#endif
