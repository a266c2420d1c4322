/* Watches by slots, for a module that keeps what it has made of the nodes from frame to frame. */
#ifndef ROWAN_EXTEND_CHANGES_H
#define ROWAN_EXTEND_CHANGES_H

#include "rowan/query.h"

enum {
    RW_WATCH_DEATH = 1 << 17,  /* the node has been destroyed; only rw_watch_take_slots shows it */
    RW_WATCH_ORDER = 1 << 18,  /* the node, or one above it, has a new place among its siblings */
    RW_WATCH_BOUNDS = 1 << 19, /* told by an owner: the node covers another part of its space */
};

typedef struct rw_slots {
    const uint32_t *items;
    uint32_t count;
} rw_slots;

/* rw_watch_take with none left out: a slot may be free by now, or another node's. They live until
 * the world next changes. */
rw_slots rw_watch_take_slots(rw_watch *watch);

/* A slot's component, if a query would hand it out; else NULL. */
const void *rw_tree_component_at(const rw_world *world, uint32_t slot, rw_component component);

#endif
