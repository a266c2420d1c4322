/* The ids by which all machines know the same node.
 *
 * Nodes are never described one by one. Every machine makes the same file's nodes, a *subtree*, and
 * counts them in scene order from an id that the server gives. No id is used twice. */
#ifndef RW_MODULES_NET_IDS_H
#define RW_MODULES_NET_IDS_H

#include "rowan/extend/memory.h"

enum {
    RW_ROOT_ID = 1, /* 0 is no node */
};

typedef enum rw_origin {
    RW_FROM_START, /* the root and the autoloads */
    RW_FROM_SCENE,
    RW_FROM_SPAWN,
} rw_origin;

typedef struct rw_net_subtree {
    rw_origin origin;
    uint64_t first_id;
    uint32_t count, living;
    uint64_t shape; /* a hash of the names, which tells whether two machines have made the same */
    rw_node *nodes; /* null for a bound one that has been destroyed */
    void *recipe;   /* on the server, of a spawn: its prefab and options, as they are sent */
    size_t recipe_size;
} rw_net_subtree;

/* Only the server destroys a node that is bound, and every client follows. */
typedef enum rw_net_bond {
    RW_UNBOUND,
    RW_BOUND_AS_HOLDER, /* a node below it is replicated */
    RW_BOUND_WHOLLY,    /* and so is its subtree */
} rw_net_bond;

typedef struct rw_net_id_entry {
    rw_node node;
    uint64_t id;
    rw_net_bond bond;
    /* May be NULL. A block that the server or the client keeps of it, which goes with the entry. */
    void *replica;
} rw_net_id_entry;

typedef struct rw_net_ids {
    rw_world *world;
    const rw_allocator *allocator;
    RW_ARRAY(rw_net_subtree) subtrees; /* by rising id */
    RW_ARRAY(rw_net_id_entry) entries; /* by slot */
    uint64_t next_id;                  /* above all that have been used */
    uint32_t extinct_count;
} rw_net_ids;

void rw_net_ids_free(rw_net_ids *ids);

/* These add a subtree, and give NULL when memory runs out or one of its ids is taken. It lives
 * until the next is added, or the network ids is tidied. A new scene ends the subtree of the last:
 * what has outlived that is each machine's own. */
rw_net_subtree *rw_net_ids_add_start(rw_net_ids *ids);
rw_net_subtree *rw_net_ids_add_scene(rw_net_ids *ids, uint64_t first_id);
rw_net_subtree *rw_net_ids_add_spawn(rw_net_ids *ids, uint64_t first_id, rw_node root);

/* NULL for a node without an id. It lives until a subtree is next added. */
rw_net_id_entry *rw_net_ids_entry(const rw_net_ids *ids, rw_node node);

/* 0 and null where there is none. */
uint64_t rw_net_ids_id(const rw_net_ids *ids, rw_node node);
rw_node rw_net_ids_node(const rw_net_ids *ids, uint64_t id);

/* The index of the first subtree that has this id or a later one. */
uint32_t rw_net_ids_seek(const rw_net_ids *ids, uint64_t id);

/* Binds a node with its subtree, and those above it. */
void rw_net_ids_bind(rw_net_ids *ids, rw_node node);
bool rw_net_ids_holds_bound(const rw_net_ids *ids, rw_node top);

/* For a node that is being destroyed. */
void rw_net_ids_forget(rw_net_ids *ids, rw_net_id_entry *entry);

/* Drops the spawns of which nothing is left, once there are enough of them. */
void rw_net_ids_tidy(rw_net_ids *ids);

#endif
