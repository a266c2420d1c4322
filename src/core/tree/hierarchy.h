/* Links between nodes, and the traits that pass along them. */
#ifndef RW_CORE_TREE_HIERARCHY_H
#define RW_CORE_TREE_HIERARCHY_H

#include "core/tree/world.h"

/* Makes a node, for which there must be room, as the last child of the slot `parent`. */
rw_node rw_tree_sprout(rw_world *world, uint32_t parent, uint8_t own_traits,
                       const rw_transform *local);

void rw_tree_unlink(rw_world *world, uint32_t slot);

/* Sets or clears a trait of a node's own, and passes the result down. */
rw_status rw_tree_set_trait(rw_world *world, uint32_t slot, uint8_t trait, bool set);

/* Whether `first` stands before its sibling `second`. */
bool rw_tree_sibling_precedes(rw_world *world, uint32_t first, uint32_t second);

/* Puts attached nodes in scene order. False, with no change, where walking the tree is quicker. */
bool rw_tree_sort_few(rw_world *world, rw_node *nodes, uint32_t count);

#endif
