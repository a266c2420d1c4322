/* Destruction has three stages. A queued subtree is *doomed*, and a node can still leave it. It is
 * then *condemned*, for good, while its `on_destroy` runs. Then it is freed. */
#ifndef RW_CORE_TREE_DESTRUCTION_H
#define RW_CORE_TREE_DESTRUCTION_H

#include "core/tree/world.h"

/* Condemns the subtrees that were queued since the last call, and appends them to
 * `world->condemned`, parents first. Returns how many nodes that added. */
uint32_t rw_world_condemn(rw_world *world);

/* Condemns what is queued, and frees all that is condemned. Inside a query it does nothing. */
void rw_world_free_queued(rw_world *world);

#endif
