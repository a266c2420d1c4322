/* A pool is room that the world holds for a prefab's instances: slots, rows and tags.
 * An instance is always made afresh from the template, so nothing of an earlier one can show. */
#ifndef RW_CORE_SCENE_POOL_H
#define RW_CORE_SCENE_POOL_H

#include "core/scene/library.h"

rw_status rw_pools_register(rw_library *library);

/* Gives up all room, and lets go of the instances that are still in use. */
void rw_pools_close(rw_library *library);

/* Finds the archetype of a pooled instance's root. False when memory runs out. */
bool rw_pool_prepare(rw_prefab *prefab);

/* Gives a prefab that has been built afresh, and prepared, the pool of its old contents. */
void rw_pool_take_over(rw_prefab *prefab, rw_prefab *old);

/* Has the world hold room for the whole capacity. */
rw_status rw_pool_fill(rw_prefab *prefab);

/* Raises the capacity to at least `capacity`, and fills it. It makes a prefab pooled. */
rw_status rw_pool_warm(rw_prefab *prefab, uint32_t capacity);

/* Frees the room of one instance for a spawn, growing the pool if it has none. */
rw_status rw_pool_release_room(rw_prefab *prefab);

/* Counts `root` as in use until it is destroyed. The ECS must be locked. */
bool rw_pool_mark(rw_prefab *prefab, rw_node root);

#endif
