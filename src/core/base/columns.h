/* Large arrays that a world sweeps. */
#ifndef RW_CORE_BASE_COLUMNS_H
#define RW_CORE_BASE_COLUMNS_H

#include "rowan/base.h"

/* Columns: blocks aligned to a cache line, on huge pages once they are large.
 * `column` is the address of the caller's pointer, which may hold NULL. The first `kept` bytes
 * are carried over and the rest is not initialised. On failure nothing changes. */
bool rw_column_resize(const rw_allocator *allocator, void *column, size_t kept, size_t size);
void rw_column_free(const rw_allocator *allocator, void *column);

#endif
