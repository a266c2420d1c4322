/* The state of a world: the ECS, and the columns that every node has.
 *
 * A node's row in these columns is its slot, so a handle needs no look-up and no row ever moves.
 * Slot 0 stands for "no node": it is the parent of the root and of detached nodes, and its world
 * transform is the identity. */
#ifndef RW_CORE_TREE_WORLD_H
#define RW_CORE_TREE_WORLD_H

#include "core/ecs/ecs.h"
#include "core/tree/kernel.h"
#include "rowan/extend/tree.h"
#include "rowan/node.h"
#include "rowan/world.h"

/* Traits pass from a node to its whole subtree. */
enum {
    RW_TRAIT_INACTIVE = 1 << 0,
    RW_TRAIT_DETACHED = 1 << 1,
    RW_TRAIT_WHEN_PAUSED = 1 << 2,
    RW_TRAIT_DOOMED = 1 << 3,
    RW_TRAITS_IDLE = RW_TRAIT_INACTIVE | RW_TRAIT_DETACHED,
};

enum {
    RW_MARK_LABELLED = 1 << 0,   /* its row of `labels` is initialised */
    RW_MARK_CONDEMNED = 1 << 1,  /* in `condemned`: past saving */
    RW_MARK_REORDERED = 1 << 2,  /* its children's ranks are out of date */
    RW_MARK_JOURNALLED = 1 << 3, /* made while the journal has been open */
    RW_MARK_AUTHORED = 1 << 4,
    RW_MARK_SOUGHT = 1 << 5, /* within rw_tree_sort */
};

typedef struct rw_links {
    uint32_t first, next;
    uint32_t previous; /* that of a first child is the last child */
    uint32_t rank;     /* rises along the siblings, so that two compare without a walk */
    uint8_t own_traits, traits;
    uint8_t marks;
    uint8_t layer;
} rw_links;

typedef struct rw_labels {
    const char *name, *id; /* interned, or NULL */
    uint32_t previous_named, next_named;
    uint32_t first_tag;
} rw_labels;

/* One tag of one node, in that node's list and in that tag's. */
typedef struct rw_tag_link {
    const char *tag;
    uint32_t slot;
    uint32_t next_of_node;
    uint32_t previous_tagged, next_tagged;
} rw_tag_link;

/* See transforms.h. */
enum {
    RW_STATE_STALE = 1 << 0,   /* and so either pending or covered */
    RW_STATE_COVERED = 1 << 1, /* every child is stale */
    RW_STATE_MOVED = 1 << 2,   /* listed in `moved` */
    RW_STATE_SWEPT = 1 << 3,   /* a sweep has dealt with it ahead of its turn */
    RW_STATE_WAITING = 1 << 4, /* in a sweep, for a parent that another thread has */
};

typedef struct rw_transforms {
    rw_transform *locals;
    rw_affine *worlds;
    uint8_t *states;
    /* These have room for every slot, so that moving a node cannot fail. */
    uint32_t *pending;
    uint32_t *moved; /* every node that staleness has reached since the last propagation */
    uint32_t *chain; /* scratch, for a node's ancestors */
    uint32_t pending_count, moved_count;
    uint32_t budget; /* with more nodes pending than this, some of them are not listed */
    bool may_have_later_parents; /* some node's parent may have a higher slot than its own */
    uint32_t climbed; /* steps that reads have taken up the tree since the last propagation */
    rw_kernels kernels;
} rw_transforms;

/* See journal.h. */
typedef struct rw_journal {
    RW_ARRAY(rw_node) made;
    uint32_t doomed_before;
} rw_journal;

struct rw_world {
    rw_ecs ecs;
    rw_transforms transforms;
    uint32_t *parents;
    rw_links *links;
    rw_labels *labels;
    uint32_t last_rank;

    /* These two have room for every slot, so that destruction cannot fail. */
    uint32_t *doomed;   /* the nodes that were queued */
    rw_node *condemned; /* those, with their subtrees */
    uint32_t doomed_count, condemned_count;

    RW_ARRAY(rw_tag_link) tag_links; /* item 0 is not used */
    uint32_t free_tag_link, tag_links_in_use;
    uint32_t promised_nodes, promised_tags; /* spare room that pools count on */

    RW_ARRAY(rw_node) found;
    const char *layers[RW_MAX_LAYERS];
    rw_files files;

    /* While a journal is set, each new node is noted in it. */
    struct rw_journal *journal;

    /* May be NULL. While it holds for a subtree, whatever would destroy that gives RW_DENIED. */
    bool (*protects)(void *user, rw_node top);
    void *protector;

    /* May be NULL. It takes the place of rw_world_flush, for an owner who must hear of each death.
     */
    void (*flush)(void *user);
    void *flusher;

    /* Set while the local transforms of some nodes are interpolated ones. A rotation is noted
     * before it is made. */
    void (*note_translation)(void *user, rw_node node, rw_vec3 by);
    void (*note_rotation)(void *user, rw_node node, rw_quat by);
    void *interpolator;
};

static inline bool rw_world_protects(const rw_world *world, rw_node top) {
    return RW_UNLIKELY(world->protects) && world->protects(world->protector, top);
}

static inline bool rw_world_has(const rw_world *world, rw_node node) {
    return rw_entity_is_live(&world->ecs.entities, node);
}

static inline rw_node rw_world_node_at(const rw_world *world, uint32_t slot) {
    return rw_entity_at(&world->ecs.entities, slot);
}

/* Notes that a local transform, or a parent, has changed. */
static inline void rw_transforms_touch(rw_world *world, uint32_t slot) {
    rw_transforms *transforms = &world->transforms;
    uint32_t count = transforms->pending_count;
    /* A sweep is certain by now, and needs no other bit of a stale node. */
    if (__builtin_expect(count > transforms->budget, true)) {
        transforms->states[slot] = RW_STATE_STALE;
        return;
    }
    uint8_t state = transforms->states[slot];
    transforms->states[slot] = state | RW_STATE_STALE;
    if (state & RW_STATE_STALE)
        return;
    transforms->pending[count] = slot;
    transforms->pending_count = count + 1;
    world->ecs.head.current_count = 0;
}

/* The slot after the subtree of `slot` in scene order, within that of `top`; 0 at the end. */
static inline uint32_t rw_tree_skip(const rw_world *world, uint32_t slot, uint32_t top) {
    for (; slot != top && slot != 0; slot = world->parents[slot]) {
        if (world->links[slot].next)
            return world->links[slot].next;
    }
    return 0;
}

/* The slot after `slot` in scene order, within the subtree of `top`; 0 at the end. */
static inline uint32_t rw_tree_next(const rw_world *world, uint32_t slot, uint32_t top) {
    uint32_t first = world->links[slot].first;
    return first ? first : rw_tree_skip(world, slot, top);
}

#endif
