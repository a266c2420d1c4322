/* Takes in what the game has changed since the simulation last looked. Watches say what that is, so
 * whatever stood still costs nothing, and a value that was written again changes nothing. */
#include "ecs/watch.h"
#include "runtime/interpolation.h"
#include "simulation/state.h"

#include <stdlib.h>

/* The list holds slots, since a slot's node may have changed by the time that it is read. */
void rw_simulation_mark(rw_simulation *simulation, uint32_t slot, uint8_t dirt) {
    rw_sim_entry *entry = rw_sim_entry_at(simulation, slot);
    if (entry &&
        (entry->dirt || rw_simulation_check(simulation, rw_array_push(simulation->allocator,
                                                                      &simulation->dirty, slot))))
        entry->dirt |= dirt;
}

void rw_simulation_mark_subtree(rw_simulation *simulation, uint32_t top) {
    for (uint32_t slot = top; slot; slot = rw_tree_next(simulation->world, slot, top)) {
        uint8_t dirt = 0;
        if (slot != top && rw_slot_has(simulation, slot, simulation->body))
            dirt |= RW_DIRTY_BODY;
        if (rw_slot_has(simulation, slot, simulation->collider))
            dirt |= RW_DIRTY_COLLIDER;
        if (slot == top && (rw_slot_has(simulation, slot, simulation->field) ||
                            rw_slot_has(simulation, slot, simulation->patchwork)))
            dirt |= RW_DIRTY_GROUND;
        if (dirt)
            rw_simulation_mark(simulation, slot, dirt);
    }
}

static void mark_each(rw_simulation *simulation, rw_watch *watch, uint8_t dirt) {
    rw_nodes nodes = rw_watch_take(watch);
    for (uint32_t i = 0; i < nodes.count; i++)
        rw_simulation_mark(simulation, nodes.items[i].index, dirt);
}

static void take_each(rw_simulation *simulation, rw_watch *watch,
                      void (*take)(rw_simulation *, rw_node)) {
    rw_nodes nodes = rw_watch_take(watch);
    for (uint32_t i = 0; i < nodes.count; i++)
        take(simulation, nodes.items[i]);
}

static void take_body_jump(rw_simulation *simulation, rw_node node) {
    rw_sim_body *body = rw_sim_body_of(simulation, node);
    rw_interpolation_note_teleport(simulation->engine, node);
    if (body)
        rw_body_take_move(simulation, body, true);
}

/* One that has been left out for its place may be back. */
static uint64_t serial_of_moved_body(rw_simulation *simulation, rw_node node) {
    const rw_sim_body *body = rw_sim_body_of(simulation, node);
    if (!body && rw_slot_takes_part(simulation, node.index))
        rw_simulation_mark(simulation, node.index, RW_DIRTY_BODY);
    return body && rw_body_was_moved(simulation, body) ? body->serial : 0;
}

static void take_body_move(rw_simulation *simulation, rw_node node) {
    rw_body_take_move(simulation, rw_sim_body_of(simulation, node), false);
}

static uint64_t serial_of_moved_collider(rw_simulation *simulation, rw_node node) {
    const rw_shape *shape = rw_shape_of(simulation, node);
    if (!shape && rw_slot_takes_part(simulation, node.index))
        rw_simulation_mark(simulation, node.index, RW_DIRTY_COLLIDER);
    return shape && rw_collider_was_moved(simulation, shape) ? shape->serial : 0;
}

static void take_collider_move(rw_simulation *simulation, rw_node node) {
    rw_simulation_mark(simulation, node.index, RW_DIRTY_COLLIDER);
}

/* On a body that moves, it goes along by itself. */
static uint64_t serial_of_moved_ground(rw_simulation *simulation, rw_node node) {
    const rw_sim_entry *entry = rw_sim_entry_at(simulation, node.index);
    if (!entry || (entry->body && entry->body->kind != RW_BODY_STATIC))
        return 0;
    return entry->ground ? entry->ground->serial : UINT64_MAX;
}

static void take_ground_move(rw_simulation *simulation, rw_node node) {
    rw_simulation_mark(simulation, node.index, RW_DIRTY_GROUND);
}

static int compare_serials(const void *first, const void *second) {
    uint64_t one = ((const rw_moved_node *)first)->serial;
    uint64_t other = ((const rw_moved_node *)second)->serial;
    return (one > other) - (one < other);
}

/* The order in which movement is reported depends on what else has moved, and the libraries'
 * results depend on the order of changes. So moves are taken oldest first. */
static void take_moves(rw_simulation *simulation, rw_watch *watch,
                       uint64_t (*serial_if_moved)(rw_simulation *, rw_node),
                       void (*take)(rw_simulation *, rw_node)) {
    rw_nodes nodes = rw_watch_take(watch);
    simulation->moved.count = 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        rw_moved_node moved = {serial_if_moved(simulation, nodes.items[i]), nodes.items[i]};
        if (moved.serial)
            rw_simulation_check(simulation,
                                rw_array_push(simulation->allocator, &simulation->moved, moved));
    }
    if (simulation->moved.count > 1)
        qsort(simulation->moved.items, simulation->moved.count, sizeof(rw_moved_node),
              compare_serials);
    for (uint32_t i = 0; i < simulation->moved.count; i++)
        take(simulation, simulation->moved.items[i].node);
}

/* It has been taken for a move by now, which a teleport cuts short. */
static void take_collider_jump(rw_simulation *simulation, rw_node node) {
    rw_shape *shape = rw_shape_of(simulation, node);
    if (shape && !rw_pose_equal(&shape->slide.pose, &shape->slide.target))
        rw_shape_set_offset(simulation, shape, &shape->slide.target);
}

static void take_mesh(rw_simulation *simulation, rw_node node) {
    const rw_collider *collider = rw_node_get(simulation->world, node, simulation->collider);
    if (collider && collider->kind == RW_SOLID_MESH)
        rw_simulation_mark(simulation, node.index, RW_DIRTY_COLLIDER);
}

/* The plugin that registers `mesh_renderer` may be set up later than this one, or never. */
static void watch_meshes(rw_simulation *simulation) {
    if (simulation->mesh_changes || simulation->backend->is_flat)
        return;
    rw_component renderer = rw_component_find(simulation->world, "mesh_renderer");
    if (renderer)
        rw_simulation_check(simulation, rw_watch_create(simulation->world, renderer,
                                                        RW_WATCH_VALUE | RW_WATCH_LOSS,
                                                        &simulation->mesh_changes) == RW_OK);
}

/* A slot stays listed until the list is emptied, however its bits come and go. */
static bool takes_dirt(rw_simulation *simulation, uint32_t slot, uint8_t dirt) {
    rw_sim_entry *entry = &simulation->entries.items[slot];
    if (!(entry->dirt & dirt))
        return false;
    entry->dirt = (uint8_t)((entry->dirt & ~dirt) | RW_DIRTY_LISTED);
    return true;
}

/* A body that is updated may mark those below it, also ones that have had their turn. */
static void update_bodies(rw_simulation *simulation) {
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (uint32_t i = 0; i < simulation->dirty.count; i++) {
            if (takes_dirt(simulation, simulation->dirty.items[i], RW_DIRTY_BODY)) {
                rw_body_update(simulation, simulation->dirty.items[i]);
                is_busy = true;
            }
        }
    }
}

/* A level's colliders come row by row, which would grow a tree of bounds into a list. */
static void update_shapes_scattered(rw_simulation *simulation) {
    const uint64_t large_prime = 2654435761U;
    uint32_t count = simulation->dirty.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = simulation->dirty.items[i * large_prime % count];
        if (takes_dirt(simulation, slot, RW_DIRTY_COLLIDER))
            rw_collider_update(simulation, slot);
        if (takes_dirt(simulation, slot, RW_DIRTY_GROUND))
            rw_ground_update(simulation, slot);
    }
}

static void commit_objects(rw_simulation *simulation) {
    for (uint32_t i = 0; i < simulation->dirty.count; i++) {
        rw_sim_entry *entry = &simulation->entries.items[simulation->dirty.items[i]];
        if ((entry->dirt & RW_DIRTY_OBJECT) && entry->body && entry->body->object)
            rw_mass_commit(simulation, entry->body);
        entry->dirt = 0;
    }
    simulation->dirty.count = 0;
}

static bool is_unused(const rw_simulation *simulation) {
    return simulation->entries.count == 0 && rw_watch_is_empty(simulation->body_changes) &&
           rw_watch_is_empty(simulation->collider_changes) &&
           rw_watch_is_empty(simulation->ground_changes);
}

void rw_simulation_sync(rw_simulation *simulation) {
    if (is_unused(simulation))
        return;
    watch_meshes(simulation);
    mark_each(simulation, simulation->body_changes, RW_DIRTY_BODY);
    mark_each(simulation, simulation->collider_changes, RW_DIRTY_COLLIDER);
    mark_each(simulation, simulation->ground_changes, RW_DIRTY_GROUND);
    take_each(simulation, simulation->mesh_changes, take_mesh);
    take_each(simulation, simulation->body_jumps, take_body_jump);
    take_moves(simulation, simulation->body_moves, serial_of_moved_body, take_body_move);
    update_bodies(simulation);
    take_moves(simulation, simulation->collider_moves, serial_of_moved_collider,
               take_collider_move);
    take_moves(simulation, simulation->ground_moves, serial_of_moved_ground, take_ground_move);
    update_shapes_scattered(simulation);
    take_each(simulation, simulation->collider_jumps, take_collider_jump);
    commit_objects(simulation);
}
