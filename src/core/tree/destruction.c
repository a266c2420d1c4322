#include "core/tree/destruction.h"

#include "core/ecs/components.h"
#include "core/tree/hierarchy.h"
#include "core/tree/labels.h"

rw_status rw_node_destroy(rw_world *world, rw_node node) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (node.index == RW_ROOT_SLOT)
        return RW_INVALID;
    rw_links *links = world->links;
    if (links[node.index].own_traits & RW_TRAIT_DOOMED)
        return RW_OK;
    if (rw_world_protects(world, node))
        return RW_DENIED;
    links[node.index].own_traits |= RW_TRAIT_DOOMED;
    world->doomed[world->doomed_count++] = node.index;
    for (uint32_t slot = node.index; slot;) {
        bool was_doomed = links[slot].traits & RW_TRAIT_DOOMED;
        links[slot].traits |= RW_TRAIT_DOOMED;
        slot = was_doomed ? rw_tree_skip(world, slot, node.index)
                          : rw_tree_next(world, slot, node.index);
    }
    return RW_OK;
}

uint32_t rw_world_condemn(rw_world *world) {
    rw_links *links = world->links;
    uint32_t count = world->condemned_count;
    for (uint32_t i = 0; i < world->doomed_count; i++) {
        uint32_t top = world->doomed[i];
        for (uint32_t slot = top; slot;) {
            if (links[slot].marks & RW_MARK_CONDEMNED) {
                slot = rw_tree_skip(world, slot, top);
                continue;
            }
            links[slot].marks |= RW_MARK_CONDEMNED;
            links[slot].own_traits |= RW_TRAIT_DOOMED;
            world->condemned[count++] = rw_world_node_at(world, slot);
            slot = rw_tree_next(world, slot, top);
        }
    }
    uint32_t added = count - world->condemned_count;
    world->doomed_count = 0;
    world->condemned_count = count;
    return added;
}

/* Detach callbacks may doom more nodes, and every handle stays valid until all have run. */
static void strip_condemned(rw_world *world) {
    uint32_t stripped = 0;
    rw_world_condemn(world);
    while (stripped < world->condemned_count) {
        rw_ecs_lock(&world->ecs);
        for (; stripped < world->condemned_count; stripped++) {
            uint32_t slot = world->condemned[stripped].index;
            if (world->ecs.entities.places[slot].archetype)
                rw_ecs_strip(&world->ecs, slot);
            else
                world->ecs.entities.places[slot].flags |= RW_ENTITY_STRIPPED;
        }
        rw_ecs_unlock(&world->ecs);
        rw_world_condemn(world);
    }
}

void rw_world_flush(rw_world *world) {
    if (world->flush && world->ecs.locks == 0)
        world->flush(world->flusher);
    else
        rw_world_free_queued(world);
}

void rw_world_free_queued(rw_world *world) {
    if (world->ecs.locks > 0)
        return;
    strip_condemned(world);
    rw_links *links = world->links;
    for (uint32_t i = 0; i < world->condemned_count; i++) {
        uint32_t slot = world->condemned[i].index;
        /* A freed slot keeps its mark, so that its children need not be unlinked one by one. */
        if (!(links[world->parents[slot]].marks & RW_MARK_CONDEMNED))
            rw_tree_unlink(world, slot);
        if (links[slot].marks & RW_MARK_LABELLED)
            rw_labels_clear(world, slot);
        links[slot].first = 0;
        world->parents[slot] = 0;
        rw_entity_destroy(&world->ecs.entities, slot);
    }
    world->condemned_count = 0;
}

rw_status rw_node_destroy_children(rw_world *world, rw_node node) {
    rw_status status = rw_world_has(world, node) ? RW_OK : RW_DEAD_NODE;
    for (rw_node child = rw_node_first_child(world, node);
         status == RW_OK && !rw_node_is_null(child); child = rw_node_next_sibling(world, child))
        status = rw_node_destroy(world, child);
    return status;
}
