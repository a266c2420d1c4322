#include "core/tree/journal.h"

#include "core/tree/hierarchy.h"

void rw_journal_begin(rw_world *world, rw_journal *journal) {
    *journal = (rw_journal){.doomed_before = world->doomed_count};
    world->journal = journal;
}

static bool is_new(const rw_world *world, uint32_t slot) {
    return world->links[slot].marks & RW_MARK_JOURNALLED;
}

static void rescue_older_children(rw_world *world, uint32_t slot) {
    for (uint32_t child = world->links[slot].first, next; child; child = next) {
        next = world->links[child].next;
        if (is_new(world, child))
            continue;
        uint32_t refuge = slot;
        while (is_new(world, refuge))
            refuge = world->parents[refuge];
        rw_node node = rw_world_node_at(world, child);
        rw_node parent = rw_world_node_at(world, refuge ? refuge : RW_ROOT_SLOT);
        if (rw_node_set_parent(world, node, parent, RW_KEEP_WORLD) != RW_OK)
            rw_node_set_parent(world, node, parent, RW_KEEP_LOCAL);
    }
}

void rw_journal_end(rw_world *world, bool undo) {
    rw_journal *journal = world->journal;
    world->journal = NULL;
    while (undo && world->doomed_count > journal->doomed_before)
        rw_tree_set_trait(world, world->doomed[--world->doomed_count], RW_TRAIT_DOOMED, false);
    for (uint32_t i = 0; undo && i < journal->made.count; i++)
        rescue_older_children(world, journal->made.items[i].index);
    for (uint32_t i = 0; i < journal->made.count; i++) {
        world->links[journal->made.items[i].index].marks &= (uint8_t)~RW_MARK_JOURNALLED;
        if (!undo)
            continue;
        rw_node_set_parent(world, journal->made.items[i], (rw_node){0}, RW_KEEP_LOCAL);
        rw_node_destroy(world, journal->made.items[i]);
    }
    rw_array_free(&world->ecs.allocator, &journal->made);
}
