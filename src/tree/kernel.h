/* The arithmetic of propagation. Every kernel does the same operations in the same order, so all
 * give the same bits. */
#ifndef RW_TREE_KERNEL_H
#define RW_TREE_KERNEL_H

#include "rowan/maths.h"

#include <stdint.h>

typedef struct rw_kernel_columns {
    const rw_transform *locals;
    const uint32_t *parents;
    rw_affine *worlds;
} rw_kernel_columns;

enum {
    RW_KERNEL_SLACK = 32, /* valid slots that must follow the last of `slots`, for prefetching */
};

/* Computes the world transform of each slot in turn. A parent is current, or earlier in `slots`. */
typedef void rw_kernel(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);

rw_kernel *rw_choose_kernel(bool vectorize);

void rw_kernel_scalar(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);

#if defined(__x86_64__)
void rw_kernel_avx2(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);
#endif

#endif
