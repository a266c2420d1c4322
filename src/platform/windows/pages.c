#include "platform/pages.h"

#include <malloc.h>

void *rw_pages_allocate(size_t size) {
    return _aligned_malloc(size, size);
}

void rw_pages_free(void *block) {
    _aligned_free(block);
}

/* They take a privilege that a player does not have. */
void rw_pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}
