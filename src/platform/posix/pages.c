#include "platform/pages.h"

#include <stdlib.h>

void *rw_pages_allocate(size_t size) {
    return aligned_alloc(size, size);
}

void rw_pages_free(void *block) {
    free(block);
}
