/* The arithmetic of propagation. Every kernel does the same operations in the same order, so all
 * give the same bits. */
#ifndef RW_CORE_TREE_KERNEL_H
#define RW_CORE_TREE_KERNEL_H

#include "rowan/maths.h"

#include <stdint.h>

typedef struct rw_kernel_columns {
    const rw_transform *locals;
    const uint32_t *parents;
    rw_affine *worlds;
} rw_kernel_columns;

enum {
    RW_KERNEL_SLACK = 48, /* valid slots that must follow the last one, for prefetching */
};

/* Computes the world transform of each slot in turn. A parent is current, or earlier in `slots`. */
typedef void rw_kernel(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);

/* The same for the slots from `start` up to `end`, a multiple of 8 of them. */
typedef void rw_run_kernel(rw_kernel_columns columns, uint32_t start, uint32_t end);

typedef struct rw_kernels {
    rw_kernel *list;
    rw_run_kernel *run;
} rw_kernels;

rw_kernels rw_choose_kernels(bool vectorize);

/* One node's world transform, to the bit as a kernel gives it. */
rw_affine rw_kernel_compose(const rw_affine *parent, const rw_transform *local);

void rw_kernel_scalar(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);

#if defined(__x86_64__)
void rw_kernel_avx2(rw_kernel_columns columns, const uint32_t *slots, uint32_t count);
void rw_run_kernel_avx2(rw_kernel_columns columns, uint32_t start, uint32_t end);
#endif

#endif
