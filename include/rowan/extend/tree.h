/* The tree by slots, for a module that keeps a table beside it. A node's slot is its `index`. Slot
 * 0 is no node: it is the parent of the root and of detached nodes. */
#ifndef ROWAN_EXTEND_TREE_H
#define ROWAN_EXTEND_TREE_H

#include "rowan/component.h"
#include "rowan/node.h"
#include "rowan/query.h"

enum {
    RW_ROOT_SLOT = 1,
};

/* Above every slot that is in use. */
uint32_t rw_tree_slot_count(const rw_world *world);

/* Dead if the slot is free. */
rw_node rw_tree_node_at(const rw_world *world, uint32_t slot);

uint32_t rw_tree_parent_at(const rw_world *world, uint32_t slot);

/* What follows a slot in scene order, and what follows its subtree, within the subtree of `top`.
 * 0 at the end. */
uint32_t rw_tree_next_at(const rw_world *world, uint32_t slot, uint32_t top);
uint32_t rw_tree_skip_at(const rw_world *world, uint32_t slot, uint32_t top);

/* Puts attached nodes, of which none is there twice, in scene order. */
void rw_tree_sort(rw_world *world, rw_node *nodes, uint32_t count);

/* Whether loading a scene has made it, rather than a spawn or a call. */
bool rw_node_is_authored(const rw_world *world, rw_node node);

/* Whether its destruction is under way, so that nothing can save it any more. */
bool rw_node_is_dying(const rw_world *world, rw_node node);

/* Makes the latest move of a live node count as a teleport. */
void rw_node_note_teleport(rw_world *world, rw_node node);

/* rw_node_world_transform, as it would be with that parent's world transform and that local one. */
rw_transform rw_transforms_fit(const rw_world *world, uint32_t slot, const rw_affine *above,
                               const rw_transform *local);

/* While `protects` holds for a subtree, whatever would destroy that gives RW_DENIED. A world has
 * one such function, or NULL. */
void rw_world_protect(rw_world *world, bool (*protects)(void *user, rw_node top), void *user);

/* What a component will be once the changes that wait for a query or a callback have been made.
 * NULL if it will be absent. */
const void *rw_node_get_latest(const rw_world *world, rw_node node, rw_component component);

/* Only while changes to the node wait. Has a function called with a copy of `data` once those have
 * been made, if the node still lives. */
typedef void rw_deferred_function(rw_node node, void *data);
rw_status rw_node_defer(rw_world *world, rw_node node, rw_deferred_function *run, const void *data,
                        size_t size);

/* Whether any node that takes part has the component, enabled or not. */
bool rw_world_has_any(const rw_world *world, rw_component component);

enum {
    RW_WATCH_LABELS = 1 << 16, /* the node's name, its tags or its own `active` flag */
};

/* Tells the watches of a component, or for 0 of each that the node has, of RW_WATCH_ events. It is
 * for an owner that has written its component in place. No callback runs. */
void rw_watches_tell(rw_world *world, rw_node node, rw_component component, uint32_t events);

/* Movement that has not been propagated is not yet in it. Accepts NULL. */
bool rw_watch_is_empty(const rw_watch *watch);

#endif
