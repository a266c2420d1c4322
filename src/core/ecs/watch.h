/* Change lists. Each has room for every slot, so that noting a change can never fail. */
#ifndef RW_CORE_ECS_WATCH_H
#define RW_CORE_ECS_WATCH_H

#include "core/ecs/ecs.h"
#include "rowan/extend/tree.h"

struct rw_watch {
    rw_ecs *ecs;
    rw_watch *next; /* of the same component */
    rw_component component;
    uint32_t events;
    uint32_t count, capacity;
    uint8_t *listed; /* by slot */
    uint32_t *slots;
    rw_node *taken;
};

static inline void rw_watches_notify(const rw_schema *schema, uint32_t event, uint32_t slot) {
    for (rw_watch *watch = schema->watches; watch; watch = watch->next) {
        if ((watch->events & event) && !watch->listed[slot]) {
            watch->listed[slot] = 1;
            watch->slots[watch->count++] = slot;
        }
    }
}

/* Notifies the watches of each of a node's components. */
void rw_watches_notify_node(rw_ecs *ecs, uint32_t event, uint32_t slot);

/* The same, for every node whose byte in `marks` has a bit of `mask`. It visits only nodes with a
 * watched component. */
void rw_watches_notify_marked(rw_ecs *ecs, uint32_t event, const uint8_t *marks, uint8_t mask);

/* rw_watch_take, less the propagation that a watch of movement needs first. */
rw_nodes rw_watch_drain(rw_watch *watch);

bool rw_watches_resize(rw_ecs *ecs, uint32_t capacity);
void rw_watches_free(rw_ecs *ecs);

#endif
