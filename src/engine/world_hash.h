#ifndef RW_ENGINE_WORLD_HASH_H
#define RW_ENGINE_WORLD_HASH_H

#include "rowan/base.h"

/* Covers the tree, and each node's transform, flags, labels and components, attached or not.
 * No address goes into it, and nothing of pools, so it is the same in another process. */
uint64_t rw_world_hash(const rw_world *world);

#endif
