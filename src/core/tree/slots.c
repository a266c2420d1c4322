/* What the tree shows to modules beyond the handles' API. */
#include "core/ecs/components.h"
#include "core/ecs/watch.h"
#include "core/tree/hierarchy.h"
#include "rowan/extend/changes.h"
#include "rowan/transform.h"

uint32_t rw_tree_slot_count(const rw_world *world) {
    return world->ecs.entities.top;
}

rw_node rw_tree_node_at(const rw_world *world, uint32_t slot) {
    return rw_world_node_at(world, slot);
}

uint32_t rw_tree_parent_at(const rw_world *world, uint32_t slot) {
    return world->parents[slot];
}

uint32_t rw_tree_next_at(const rw_world *world, uint32_t slot, uint32_t top) {
    return rw_tree_next(world, slot, top);
}

uint32_t rw_tree_skip_at(const rw_world *world, uint32_t slot, uint32_t top) {
    return rw_tree_skip(world, slot, top);
}

/* A few nodes of a large world are sorted, and many are found by walking it. */
void rw_tree_sort(rw_world *world, rw_node *nodes, uint32_t count) {
    if (count < 2 || rw_tree_sort_few(world, nodes, count))
        return;
    for (uint32_t i = 0; i < count; i++)
        world->links[nodes[i].index].marks |= RW_MARK_SOUGHT;
    uint32_t found = 0;
    for (uint32_t slot = RW_ROOT_SLOT; slot && found < count;
         slot = rw_tree_next(world, slot, RW_ROOT_SLOT)) {
        if (world->links[slot].marks & RW_MARK_SOUGHT) {
            world->links[slot].marks &= (uint8_t)~RW_MARK_SOUGHT;
            nodes[found++] = rw_world_node_at(world, slot);
        }
    }
}

bool rw_node_is_dying(const rw_world *world, rw_node node) {
    return rw_world_has(world, node) && (world->links[node.index].marks & RW_MARK_CONDEMNED);
}

void rw_world_protect(rw_world *world, bool (*protects)(void *user, rw_node top), void *user) {
    world->protects = protects;
    world->protector = user;
}

const void *rw_node_get_latest(const rw_world *world, rw_node node, rw_component component) {
    return rw_ecs_get_latest(&world->ecs, node, component);
}

bool rw_world_has_any(const rw_world *world, rw_component component) {
    for (uint32_t i = 0; i < world->ecs.archetypes.count; i++) {
        const rw_archetype *archetype = world->ecs.archetypes.items[i];
        if (archetype->active_count > 0 && rw_archetype_column(archetype, component))
            return true;
    }
    return false;
}

void rw_watches_tell(rw_world *world, rw_node node, rw_component component, uint32_t events) {
    if (component)
        rw_watches_notify(rw_ecs_schema(&world->ecs, component), events, node.index);
    else
        rw_watches_notify_node(&world->ecs, events, node.index);
}

bool rw_watch_is_empty(const rw_watch *watch) {
    return !watch || watch->count == 0;
}

rw_slots rw_watch_take_slots(rw_watch *watch) {
    if (watch->events & RW_WATCH_MOVEMENT)
        rw_world_propagate(rw_ecs_world(watch->ecs));
    rw_slots taken = {watch->slots, watch->count};
    uint8_t *listed = watch->listed;
    for (uint32_t i = 0; i < taken.count; i++)
        listed[taken.items[i]] = 0;
    watch->count = 0;
    return taken;
}

const void *rw_tree_component_at(const rw_world *world, uint32_t slot, rw_component component) {
    const rw_archetype *archetype = rw_ecs_archetype_of(&world->ecs, slot);
    const rw_column *column = rw_archetype_column(archetype, component);
    uint32_t row = world->ecs.entities.places[slot].row;
    return column && !column->disabled && row < archetype->active_count
               ? rw_column_cell(column, row)
               : NULL;
}
