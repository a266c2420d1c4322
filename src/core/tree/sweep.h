#ifndef RW_CORE_TREE_SWEEP_H
#define RW_CORE_TREE_SWEEP_H

#include "rowan/base.h"

/* Passes staleness down and computes what is stale, in one pass over every slot. The marks stay. */
void rw_transforms_sweep(rw_world *world);

#endif
