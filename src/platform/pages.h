/* Pages of memory. */
#ifndef RW_PLATFORM_PAGES_H
#define RW_PLATFORM_PAGES_H

#include <stddef.h>

/* A block that is aligned to its size, a power of two. NULL when memory runs out. */
void *rw_pages_allocate(size_t size);
void rw_pages_free(void *block);

/* Asks for huge pages, wherever whole ones fit in the block. Reading megabytes at random is bound
 * by the TLB without them. */
void rw_pages_prefer_huge(void *block, size_t size);

#endif
