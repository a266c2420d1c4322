#include "modules/render/draws/layering.h"

#include "rowan/extend/sort.h"
#include "rowan/extend/tree.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(rw_layering *layering, const rw_allocator *allocator, uint32_t slots) {
    uint32_t known = layering->ranks.count;
    if (slots <= known)
        return true;
    if (!rw_array_reserve(allocator, &layering->ranks, slots) ||
        !rw_array_reserve(allocator, &layering->ranked, slots))
        return false;
    memset(layering->ranks.items + known, 0, (slots - known) * sizeof(uint32_t));
    layering->ranks.count = slots;
    return true;
}

static void mark_with_ancestors(rw_layering *layering, const rw_world *world, rw_node node) {
    uint32_t slot = rw_node_is_valid(world, node) ? node.index : 0;
    for (; slot && !layering->ranks.items[slot]; slot = rw_tree_parent_at(world, slot)) {
        layering->ranks.items[slot] = 1;
        layering->ranked.items[layering->ranked.count++] = slot;
    }
}

/* The walk passes over each subtree in which nothing is marked. */
static void rank_marked(uint32_t *ranks, const rw_world *world) {
    uint32_t rank = 0;
    for (uint32_t slot = RW_ROOT_SLOT; slot;) {
        if (ranks[slot]) {
            ranks[slot] = ++rank;
            slot = rw_tree_next_at(world, slot, RW_ROOT_SLOT);
        } else {
            slot = rw_tree_skip_at(world, slot, RW_ROOT_SLOT);
        }
    }
}

/* A group of no node comes after those that have one. */
static uint32_t rank_of(const rw_layering *layering, rw_node node) {
    uint32_t rank = node.index < layering->ranks.count ? layering->ranks.items[node.index] : 0;
    return rank ? rank : UINT32_MAX;
}

static int compare(const void *first_group, const void *second_group, void *layering) {
    const rw_quad_group *first = first_group;
    const rw_quad_group *second = second_group;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    uint32_t first_rank = rank_of(layering, first->node);
    uint32_t second_rank = rank_of(layering, second->node);
    if (first_rank != second_rank)
        return first_rank < second_rank ? -1 : 1;
    return RW_COMPARE(first->first, second->first);
}

bool rw_layering_sort(rw_layering *layering, rw_canvas *canvas) {
    const rw_world *world = rw_engine_world(canvas->engine);
    if (canvas->groups.count < 2)
        return true;
    if (!make_room(layering, canvas->allocator, rw_tree_slot_count(world)))
        return false;
    for (uint32_t i = 0; i < canvas->groups.count; i++)
        mark_with_ancestors(layering, world, canvas->groups.items[i].node);
    rank_marked(layering->ranks.items, world);
    rw_sort_with(canvas->groups.items, canvas->groups.count, sizeof(rw_quad_group), compare,
                 layering);
    while (layering->ranked.count > 0)
        layering->ranks.items[layering->ranked.items[--layering->ranked.count]] = 0;
    return true;
}

void rw_layering_free(rw_layering *layering, const rw_allocator *allocator) {
    rw_array_free(allocator, &layering->ranks);
    rw_array_free(allocator, &layering->ranked);
}
