/* The tree. A dead or null handle is never undefined behaviour: a call that returns a status gives
 * RW_DEAD_NODE, and any other gives null, false or an empty value. */
#ifndef ROWAN_NODE_H
#define ROWAN_NODE_H

#include "rowan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Null stands for no node. The handle of a destroyed node is not null: ask rw_node_is_valid. */
static inline bool rw_node_is_null(rw_node node) {
    return node.generation == 0;
}

/* Whether both are the same node, or both null. */
static inline bool rw_node_equal(rw_node first, rw_node second) {
    return first.index == second.index && first.generation == second.generation;
}

/* Makes the last child of `parent`, or a detached node if that is null. `name` may be NULL.
 * Returns null if the parent is dead, memory runs out, or the world holds RW_MAX_NODES. */
rw_node rw_node_create(rw_world *world, rw_node parent, const char *name);

/* Queues the subtree for rw_world_flush. Until then it works as before, and a descendant that is
 * moved out of it survives. The root cannot be destroyed: RW_INVALID. Nor can a network
 * client destroy what the server replicates: RW_DENIED. */
rw_status rw_node_destroy(rw_world *world, rw_node node);

/* The same for each child that it has now. It stops at the first failure. */
rw_status rw_node_destroy_children(rw_world *world, rw_node node);

/* A node that is queued for destruction, or lies below one that is, is both. */
bool rw_node_is_valid(const rw_world *world, rw_node node);
bool rw_node_is_destroying(const rw_world *world, rw_node node);

typedef enum rw_keep {
    RW_KEEP_LOCAL,
    RW_KEEP_WORLD,
} rw_keep;

/* Moves `node` under `parent`, as its last child. A null parent detaches it: the subtree lives on,
 * but takes no part until it is attached again.
 * With RW_KEEP_WORLD the position is always kept, and a mirror stays on its axis. Rotation and
 * scale are the closest fit, with a warning where shear is lost; a parent of zero scale gives
 * RW_SINGULAR. Fails with RW_CYCLE if `parent` is inside `node`'s subtree.
 * The root gives RW_INVALID. A failure changes nothing. */
rw_status rw_node_set_parent(rw_world *world, rw_node node, rw_node parent, rw_keep keep);

/* Detaches every child. They live on. */
rw_status rw_node_detach_children(rw_world *world, rw_node node);

/* Reorders `node` to stand just before `sibling`, or last if that is null.
 * RW_INVALID unless it has a parent, which is also that of `sibling`. */
rw_status rw_node_move_before(rw_world *world, rw_node node, rw_node sibling);

/* Each is null where there is none. */
rw_node rw_node_parent(const rw_world *world, rw_node node);
rw_node rw_node_first_child(const rw_world *world, rw_node node);
rw_node rw_node_next_sibling(const rw_world *world, rw_node node);

/* The node after `node` in scene order (depth first) within the subtree of `top`, or null. */
rw_node rw_node_next_within(const rw_world *world, rw_node node, rw_node top);

/* An inactive node and its subtree take no part: queries skip them. */
rw_status rw_node_set_active(rw_world *world, rw_node node, bool active);
bool rw_node_active(const rw_world *world, rw_node node);     /* its own flag */
bool rw_node_takes_part(const rw_world *world, rw_node node); /* attached, and all above active */

/* Marks a subtree that goes on running while the game is paused. */
rw_status rw_node_set_when_paused(rw_world *world, rw_node node, bool when_paused);
bool rw_node_when_paused(const rw_world *world, rw_node node); /* its own flag, or one above it */

/* These strings are never NULL, and live until they are changed or the node is destroyed. */
const char *rw_node_name(const rw_world *world, rw_node node);
const char *rw_node_id(const rw_world *world, rw_node node); /* from its scene file, or "" */

/* Copies the name. NULL is the same as "". */
rw_status rw_node_set_name(rw_world *world, rw_node node, const char *name);

/* Writes the path from the root, as in `A/B/C`, and returns its whole length, as snprintf does. */
size_t rw_node_path(const rw_world *world, rw_node node, char *path, size_t size);

/* Follows a path from `node`: the first child of each name, `..` for the parent, and a leading `/`
 * for the root. A miss is null. */
rw_node rw_node_find(rw_world *world, rw_node node, const char *path);

/* Tries `text` as a path from the root, then as a name, then as a tag, and gives the first
 * attached node in scene order, active or not. */
rw_node rw_world_find(rw_world *world, const char *text);

/* Adding a tag twice, or removing one that is not there, is not an error. An empty one gives
 * RW_INVALID. */
rw_status rw_node_add_tag(rw_world *world, rw_node node, const char *tag);
rw_status rw_node_remove_tag(rw_world *world, rw_node node, const char *tag);
bool rw_node_has_tag(const rw_world *world, rw_node node, const char *tag);

/* Visits the tags in the order they were added: start with `*cursor` at 0, and stop at NULL.
 * Changing the node's tags ends the life of the cursor and of the strings. */
const char *rw_node_next_tag(const rw_world *world, rw_node node, uint32_t *cursor);

/* The attached nodes with a tag, in scene order. They live until this is next called. */
rw_status rw_world_find_tagged(rw_world *world, const char *tag, rw_nodes *found);

/* A layer is not inherited. An unknown one gives RW_NOT_FOUND. */
rw_status rw_node_set_layer(rw_world *world, rw_node node, int layer);
int rw_node_layer(const rw_world *world, rw_node node);

#ifdef __cplusplus
}
#endif

#endif
