#include "core/base/hash.h"
#include "rowan/extend/sort.h"

#include <criterion/criterion.h>

/* An item starts with these. */
typedef struct head {
    uint32_t key, place;
} head;

static int compare_keys(const void *first, const void *second, void *calls) {
    const head *a = first;
    const head *b = second;
    ++*(size_t *)calls;
    return (a->key > b->key) - (a->key < b->key);
}

static void expect_sorted(size_t count, size_t size, uint32_t keys, bool falls) {
    char *items = calloc(count + 1, size);
    bool *seen = calloc(count + 1, sizeof *seen);
    cr_assert(items && seen);
    for (uint32_t i = 0; i < count; i++)
        *(head *)(items + i * size) =
            (head){(falls ? ~i : (uint32_t)rw_hash_word(count, i)) % keys, i};
    size_t calls = 0;
    rw_sort_with(items, count, size, compare_keys, &calls);
    size_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        const head *item = (const head *)(items + i * size);
        const head *before = (const head *)(items + (i - (i > 0)) * size);
        faults += seen[item->place] || before->key > item->key ||
                  (before->key == item->key && before->place > item->place);
        seen[item->place] = true;
    }
    cr_expect_eq(faults, 0, "%zu items of %zu bytes, with %u keys", count, size, keys);
    cr_expect_leq(calls, 20 * count);
    free(items);
    free(seen);
}

Test(sort, equal_items_keep_their_order_at_any_size) {
    static const size_t counts[] = {0, 1, 2, 3, 100, 4097, 30001};
    static const uint32_t keys[] = {1, 2, 37, UINT32_MAX};
    for (size_t i = 0; i < 7 * 4 * 2; i++) {
        expect_sorted(counts[i % 7], 8, keys[i / 7 % 4], i / 28);
        expect_sorted(counts[i % 7], 44, keys[i / 7 % 4], i / 28);
    }
}
