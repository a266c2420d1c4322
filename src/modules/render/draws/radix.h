/* Sorts words by their upper halves, in a time that grows with their number alone. */
#ifndef RW_MODULES_RENDER_DRAWS_RADIX_H
#define RW_MODULES_RENDER_DRAWS_RADIX_H

#include <stdint.h>

/* It is stable. `room` has as many words again. */
void rw_radix_sort(uint64_t *words, uint64_t *room, uint32_t count);

#endif
