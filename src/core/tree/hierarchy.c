#include "core/tree/hierarchy.h"

#include "core/ecs/components.h"
#include "core/ecs/watch.h"
#include "core/tree/capacity.h"
#include "core/tree/labels.h"
#include "core/tree/transforms.h"
#include "rowan/extend/changes.h"

/* Stricter than rw_node_is_null, since the index of such a handle is then used as a slot. */
static bool is_none(rw_node node) {
    return node.index == 0 && node.generation == 0;
}

/* Ranks come from one clock, so appending a child reads no sibling's. */
static uint32_t next_rank(rw_world *world) {
    if (RW_UNLIKELY(world->last_rank == UINT32_MAX)) {
        for (uint32_t slot = 1; slot < world->ecs.entities.top; slot++)
            world->links[slot].marks |= RW_MARK_REORDERED;
        world->last_rank = RW_MAX_NODES;
    }
    return ++world->last_rank;
}

bool rw_tree_sibling_precedes(rw_world *world, uint32_t first, uint32_t second) {
    rw_links *links = world->links;
    rw_links *parent = &links[world->parents[first]];
    if (parent->marks & RW_MARK_REORDERED) {
        /* There are no more children than ranks given out, so the next append still comes last. */
        uint32_t rank = 0;
        for (uint32_t child = parent->first; child; child = links[child].next)
            links[child].rank = rank++;
        parent->marks &= (uint8_t)~RW_MARK_REORDERED;
    }
    return links[first].rank < links[second].rank;
}

static inline void note_parent(rw_world *world, uint32_t slot, uint32_t parent) {
    world->parents[slot] = parent;
    if (parent > slot)
        world->transforms.may_have_later_parents = true;
}

static inline void link_last(rw_world *world, uint32_t slot, uint32_t parent) {
    rw_links *links = world->links;
    note_parent(world, slot, parent);
    if (parent == 0)
        return;
    links[slot].rank = next_rank(world);
    uint32_t first = links[parent].first;
    if (first == 0) {
        links[parent].first = slot;
        links[slot].previous = slot;
        return;
    }
    uint32_t last = links[first].previous;
    links[slot].previous = last;
    links[last].next = slot;
    links[first].previous = slot;
}

static void link_before(rw_world *world, uint32_t slot, uint32_t sibling) {
    rw_links *links = world->links;
    uint32_t parent = world->parents[sibling];
    note_parent(world, slot, parent);
    links[slot].next = sibling;
    links[slot].previous = links[sibling].previous;
    if (links[parent].first == sibling)
        links[parent].first = slot;
    else
        links[links[slot].previous].next = slot;
    links[sibling].previous = slot;
    links[parent].marks |= RW_MARK_REORDERED;
}

void rw_tree_unlink(rw_world *world, uint32_t slot) {
    rw_links *links = world->links;
    uint32_t parent = world->parents[slot];
    if (parent == 0)
        return;
    uint32_t first = links[parent].first;
    uint32_t previous = links[slot].previous;
    uint32_t next = links[slot].next;
    links[next ? next : first].previous = previous;
    if (first == slot)
        links[parent].first = next;
    else
        links[previous].next = next;
    links[slot].next = 0;
    world->parents[slot] = 0;
}

static void note_in_journal(rw_world *world, rw_node node) {
    /* Out of memory, the node merely outlives a failed attempt. */
    if (!rw_array_push(&world->ecs.allocator, &world->journal->made, node))
        return;
    world->links[node.index].marks |= RW_MARK_JOURNALLED;
}

rw_node rw_tree_sprout(rw_world *world, uint32_t parent, uint8_t own_traits,
                       const rw_transform *local) {
    uint8_t traits = own_traits | world->links[parent].traits;
    bool is_new_slot = world->ecs.entities.free_count == 0;
    rw_node node = rw_entity_create(&world->ecs.entities, traits & RW_TRAITS_IDLE);
    world->links[node.index] = (rw_links){.own_traits = own_traits, .traits = traits};
    link_last(world, node.index, parent);
    world->transforms.locals[node.index] = *local;
    /* A slot that was in use before may still be listed, and keeps its state. */
    if (is_new_slot)
        world->transforms.states[node.index] = 0;
    rw_transforms_touch(world, node.index);
    if (RW_UNLIKELY(world->links[parent].marks & RW_MARK_CONDEMNED))
        rw_node_destroy(world, node);
    if (RW_UNLIKELY(world->journal))
        note_in_journal(world, node);
    return node;
}

rw_node rw_node_create(rw_world *world, rw_node parent, const char *name) {
    static const rw_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    bool is_detached = is_none(parent);
    if ((!is_detached && !rw_world_has(world, parent)) || rw_world_reserve(world, 1) != RW_OK)
        return (rw_node){0};
    if (!name || !*name)
        return rw_tree_sprout(world, parent.index, 0, &identity);
    const char *interned = rw_intern_text(&world->ecs.strings, name);
    if (!interned)
        return (rw_node){0};
    rw_node node = rw_tree_sprout(world, parent.index, 0, &identity);
    rw_labels_take_name(world, node.index, interned);
    return node;
}

static uint8_t inherited_traits(const rw_world *world, uint32_t slot) {
    uint8_t above = slot == RW_ROOT_SLOT ? 0 : world->links[world->parents[slot]].traits;
    return world->links[slot].own_traits | above;
}

/* Visits only the nodes whose traits change. Callbacks run after the walk. */
static rw_status pass_traits_down(rw_world *world, uint32_t top) {
    rw_ecs_lock(&world->ecs);
    for (uint32_t slot = top; slot;) {
        uint8_t before = world->links[slot].traits;
        uint8_t after = inherited_traits(world, slot);
        if (before == after) {
            slot = rw_tree_skip(world, slot, top);
            continue;
        }
        world->links[slot].traits = after;
        if (!(before & RW_TRAITS_IDLE) != !(after & RW_TRAITS_IDLE))
            rw_ecs_set_active(&world->ecs, slot, !(after & RW_TRAITS_IDLE));
        slot = rw_tree_next(world, slot, top);
    }
    return rw_ecs_unlock(&world->ecs);
}

rw_status rw_tree_set_trait(rw_world *world, uint32_t slot, uint8_t trait, bool set) {
    rw_links *links = &world->links[slot];
    links->own_traits = (uint8_t)(set ? links->own_traits | trait : links->own_traits & ~trait);
    return pass_traits_down(world, slot);
}

static bool is_within(const rw_world *world, uint32_t slot, uint32_t top) {
    /* Without this, growing a chain leaf by leaf would take quadratic time. */
    if (world->links[top].first == 0)
        return slot == top;
    while (slot != 0 && slot != top)
        slot = world->parents[slot];
    return slot == top;
}

/* Starts the loads that a move needs, so that they overlap the climb that looks for a cycle. */
static inline __attribute__((always_inline)) void
prefetch_neighbours(const rw_world *world, uint32_t slot, uint32_t new_parent) {
    const rw_links *links = world->links;
    __builtin_prefetch(&links[world->parents[slot]]);
    __builtin_prefetch(&links[links[slot].previous]);
    __builtin_prefetch(&links[links[slot].next]);
    __builtin_prefetch(&links[links[new_parent].first]);
}

static inline void notify_subtree(rw_world *world, uint32_t event, uint32_t top) {
    for (uint32_t slot = top; slot && (world->ecs.watched_events & event);
         slot = rw_tree_next(world, slot, top))
        rw_watches_notify_node(&world->ecs, event, slot);
}

rw_status rw_node_set_parent(rw_world *world, rw_node node, rw_node parent, rw_keep keep) {
    bool detaches = is_none(parent);
    if (!rw_world_has(world, node) || (!detaches && !rw_world_has(world, parent)))
        return RW_DEAD_NODE;
    prefetch_neighbours(world, node.index, parent.index);
    if (is_within(world, parent.index, node.index))
        return RW_CYCLE;
    if (node.index == RW_ROOT_SLOT || (unsigned)keep > RW_KEEP_WORLD)
        return RW_INVALID;
    if ((world->links[parent.index].traits & RW_TRAIT_DOOMED) && rw_world_protects(world, node))
        return RW_DENIED;
    if (keep == RW_KEEP_WORLD && world->parents[node.index] != parent.index) {
        rw_status status = rw_transforms_refit(world, node.index, parent.index);
        if (status != RW_OK)
            return status;
    }
    rw_tree_unlink(world, node.index);
    link_last(world, node.index, parent.index);
    rw_transforms_touch(world, node.index);
    notify_subtree(world, RW_WATCH_PARENT, node.index);
    if (world->links[parent.index].marks & RW_MARK_CONDEMNED)
        rw_node_destroy(world, node);
    if (world->links[node.index].traits == inherited_traits(world, node.index))
        return RW_OK;
    return pass_traits_down(world, node.index);
}

rw_status rw_node_move_before(rw_world *world, rw_node node, rw_node sibling) {
    bool goes_last = is_none(sibling);
    if (!rw_world_has(world, node) || (!goes_last && !rw_world_has(world, sibling)))
        return RW_DEAD_NODE;
    uint32_t parent = world->parents[node.index];
    if (parent == 0 || (!goes_last && world->parents[sibling.index] != parent))
        return RW_INVALID;
    if (rw_node_equal(node, sibling))
        return RW_OK;
    rw_tree_unlink(world, node.index);
    if (goes_last)
        link_last(world, node.index, parent);
    else
        link_before(world, node.index, sibling.index);
    notify_subtree(world, RW_WATCH_ORDER, node.index);
    return RW_OK;
}

bool rw_node_is_valid(const rw_world *world, rw_node node) {
    return rw_world_has(world, node);
}

/* A dead handle reads as slot 0, which has no relatives. */
static uint32_t slot_of(const rw_world *world, rw_node node) {
    return rw_world_has(world, node) ? node.index : 0;
}

rw_node rw_node_parent(const rw_world *world, rw_node node) {
    return rw_world_node_at(world, world->parents[slot_of(world, node)]);
}

rw_node rw_node_first_child(const rw_world *world, rw_node node) {
    return rw_world_node_at(world, world->links[slot_of(world, node)].first);
}

rw_node rw_node_next_sibling(const rw_world *world, rw_node node) {
    return rw_world_node_at(world, world->links[slot_of(world, node)].next);
}

rw_node rw_node_next_within(const rw_world *world, rw_node node, rw_node top) {
    if (!rw_world_has(world, node) || !rw_world_has(world, top))
        return (rw_node){0};
    return rw_world_node_at(world, rw_tree_next(world, node.index, top.index));
}

rw_status rw_node_set_active(rw_world *world, rw_node node, bool active) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    rw_labels_announce(world, node.index);
    return rw_tree_set_trait(world, node.index, RW_TRAIT_INACTIVE, !active);
}

bool rw_node_active(const rw_world *world, rw_node node) {
    return rw_world_has(world, node) && !(world->links[node.index].own_traits & RW_TRAIT_INACTIVE);
}

bool rw_node_takes_part(const rw_world *world, rw_node node) {
    return !(world->links[slot_of(world, node)].traits & RW_TRAITS_IDLE);
}

rw_status rw_node_set_when_paused(rw_world *world, rw_node node, bool when_paused) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    return rw_tree_set_trait(world, node.index, RW_TRAIT_WHEN_PAUSED, when_paused);
}

bool rw_node_when_paused(const rw_world *world, rw_node node) {
    return world->links[slot_of(world, node)].traits & RW_TRAIT_WHEN_PAUSED;
}

bool rw_node_is_destroying(const rw_world *world, rw_node node) {
    return world->links[slot_of(world, node)].traits & RW_TRAIT_DOOMED;
}

bool rw_node_is_authored(const rw_world *world, rw_node node) {
    return world->links[slot_of(world, node)].marks & RW_MARK_AUTHORED;
}

rw_status rw_node_detach_children(rw_world *world, rw_node node) {
    rw_status status = rw_world_has(world, node) ? RW_OK : RW_DEAD_NODE;
    while (status == RW_OK && world->links[node.index].first)
        status = rw_node_set_parent(world, rw_node_first_child(world, node), (rw_node){0},
                                    RW_KEEP_LOCAL);
    return status;
}
