#include "modules/render/list/records.h"

#include <string.h>

enum {
    FEWEST_TO_TRIM = 64,
};

void *rw_records_get(rw_records *records, const rw_allocator *allocator, const void *key,
                     size_t key_size, size_t size) {
    const uint32_t *index = rw_map_get(&records->indices, key, key_size);
    if (index)
        return records->all.items[*index];
    rw_record *made = rw_array_reserve(allocator, &records->all, records->all.count + 1)
                          ? rw_alloc_zeroed(allocator, size + key_size)
                          : NULL;
    if (!made)
        return NULL;
    made->key = memcpy((char *)made + size, key, key_size);
    made->key_size = (uint32_t)key_size;
    if (!rw_map_put(allocator, &records->indices, made->key, key_size, records->all.count)) {
        rw_free(allocator, made);
        return NULL;
    }
    return records->all.items[records->all.count++] = made;
}

void rw_records_trim(rw_records *records, const rw_allocator *allocator, uint64_t time) {
    if (records->all.count < 2 * records->survivors + FEWEST_TO_TRIM)
        return;
    rw_map_clear(&records->indices);
    uint32_t count = 0;
    for (uint32_t i = 0; i < records->all.count; i++) {
        rw_record *record = records->all.items[i];
        if (record->users == 0 && record->last_use < time) {
            rw_free(allocator, record);
            continue;
        }
        /* The map has kept its room. */
        rw_map_put(allocator, &records->indices, record->key, record->key_size, count);
        records->all.items[count++] = record;
    }
    records->all.count = records->survivors = count;
}

void rw_records_free(rw_records *records, const rw_allocator *allocator) {
    for (uint32_t i = 0; i < records->all.count; i++)
        rw_free(allocator, records->all.items[i]);
    rw_array_free(allocator, &records->all);
    rw_map_free(allocator, &records->indices);
}
