/* Pages of memory. */
#ifndef RW_PLATFORM_PAGES_H
#define RW_PLATFORM_PAGES_H

#include <stddef.h>

/* Asks for huge pages, wherever whole ones fit in the block. Reading megabytes at random is bound
 * by the TLB without them. */
void rw_pages_prefer_huge(void *block, size_t size);

#endif
