/* Records that are found by the bytes of a key, and shared by all who ask for it. */
#ifndef RW_MODULES_RENDER_LIST_RECORDS_H
#define RW_MODULES_RENDER_LIST_RECORDS_H

#include "core/base/map.h"

/* How each begins. */
typedef struct rw_record {
    uint32_t users; /* who keep a pointer to it from one gathering to the next */
    uint32_t key_size;
    uint64_t last_use;
    const void *key;
} rw_record;

/* Empty when zeroed. */
typedef struct rw_records {
    rw_map indices;
    RW_ARRAY(rw_record *) all;
    uint32_t survivors; /* of the last trim */
} rw_records;

/* A new one has `size` bytes, which are zero but for its key. NULL when memory runs out. */
void *rw_records_get(rw_records *records, const rw_allocator *allocator, const void *key,
                     size_t key_size, size_t size);

/* Once there may be many, frees those that have no users and were last used before `time`. */
void rw_records_trim(rw_records *records, const rw_allocator *allocator, uint64_t time);

void rw_records_free(rw_records *records, const rw_allocator *allocator);

#endif
