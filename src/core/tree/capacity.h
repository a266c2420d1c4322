/* Room for more nodes, in every column of a world. */
#ifndef RW_CORE_TREE_CAPACITY_H
#define RW_CORE_TREE_CAPACITY_H

#include "core/tree/world.h"

rw_status rw_world_grow(rw_world *world, uint32_t more);

/* Makes room for `more` nodes beyond those in use and those promised. */
static inline rw_status rw_world_reserve(rw_world *world, uint32_t more) {
    const rw_entities *entities = &world->ecs.entities;
    if (RW_UNLIKELY((uint64_t)entities->live + more > RW_MAX_NODES + 1))
        return RW_LIMIT;
    if (RW_UNLIKELY(rw_entities_room(entities) < (uint64_t)more + world->promised_nodes))
        return rw_world_grow(world, more);
    return RW_OK;
}

#endif
