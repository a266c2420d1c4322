#include "rowan/extend/sort.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    SPARE_SIZE = 16 << 10,
};

typedef struct sorter {
    size_t size;
    int (*compare)(const void *, const void *);
    int (*compare_with)(const void *, const void *, void *user);
    void *user;
    char *spare;
} sorter;

static bool is_before(const sorter *job, const char *first, const char *second) {
    return (job->compare ? job->compare(first, second)
                         : job->compare_with(first, second, job->user)) < 0;
}

/* Most items are a pointer or a handle, which take no call. */
static void copy_item(char *to, const char *from, size_t size) {
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

/* Swaps two neighbouring runs of bytes. */
static void rotate(sorter *job, char *start, char *middle, char *end) {
    while (start < middle && middle < end) {
        size_t left = (size_t)(middle - start);
        size_t right = (size_t)(end - middle);
        if (left <= SPARE_SIZE) {
            memcpy(job->spare, start, left);
            memmove(start, middle, right);
            memcpy(start + right, job->spare, left);
            return;
        }
        if (right <= SPARE_SIZE) {
            memcpy(job->spare, middle, right);
            memmove(start + right, start, left);
            memcpy(start, job->spare, right);
            return;
        }
        size_t shorter = left < right ? left : right;
        for (size_t done = 0, step; done < shorter; done += step) {
            step = shorter - done < SPARE_SIZE ? shorter - done : SPARE_SIZE;
            memcpy(job->spare, start + done, step);
            memcpy(start + done, middle + done, step);
            memcpy(middle + done, job->spare, step);
        }
        start += shorter;
        middle += left < right ? shorter : 0;
    }
}

/* Where `item` belongs in a sorted run: after its equals if it `is_later` than those. */
static char *place_of(const sorter *job, const char *item, bool is_later, char *start, char *end) {
    while (start < end) {
        char *probe = start + (size_t)(end - start) / job->size / 2 * job->size;
        if (is_later ? is_before(job, item, probe) : !is_before(job, probe, item))
            end = probe;
        else
            start = probe + job->size;
    }
    return start;
}

/* It allocates nothing, and so cannot fail: runs that are too long for the spare bytes are split
 * in two, and their inner parts change places. */
static void merge(sorter *job, char *start, char *middle, char *end) {
    size_t size = job->size;
    size_t left = (size_t)(middle - start);
    size_t right = (size_t)(end - middle);
    if (left == 0 || right == 0 || !is_before(job, middle, middle - size))
        return;
    if (left <= SPARE_SIZE) {
        const char *first = memcpy(job->spare, start, left);
        for (const char *first_end = first + left; first < first_end; start += size) {
            bool takes_second = middle < end && is_before(job, middle, first);
            copy_item(start, takes_second ? middle : first, size);
            middle += takes_second ? size : 0;
            first += takes_second ? 0 : size;
        }
        return;
    }
    char *low = start + left / size / 2 * size;
    char *high = middle + (right / size + 1) / 2 * size;
    if (left > right)
        high = place_of(job, low, false, middle, end);
    else
        low = place_of(job, high - size, true, start, middle);
    rotate(job, low, middle, high);
    char *split = low + (high - middle);
    merge(job, start, low, split);
    merge(job, split, high, end);
}

static void sort(sorter *job, char *items, size_t count) {
    if (count < 2)
        return;
    char *middle = items + count / 2 * job->size;
    sort(job, items, count / 2);
    sort(job, middle, count - count / 2);
    merge(job, items, middle, items + count * job->size);
}

void rw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    _Alignas(max_align_t) char spare[SPARE_SIZE];
    sort(&(sorter){size, compare, .spare = spare}, items, count);
}

void rw_sort_with(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *, void *user), void *user) {
    _Alignas(max_align_t) char spare[SPARE_SIZE];
    sort(&(sorter){size, NULL, compare, user, spare}, items, count);
}

int rw_compare_texts(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}
