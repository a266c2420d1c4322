/* Takes in what the game has changed since the simulation last looked. Watches say what that is, so
 * whatever stood still costs nothing, and a value that was written again changes nothing. */
#include "modules/physics/state.h"
#include "rowan/extend/interpolation.h"
#include "rowan/extend/sort.h"
#include "rowan/extend/tree.h"

#include <stdlib.h>

/* The list holds slots, since a slot's node may have changed by the time that it is read. */
void rw_simulation_mark(rw_simulation *simulation, uint32_t slot, uint8_t dirt) {
    rw_sim_entry *entry = rw_sim_entry_at(simulation, slot);
    if (entry &&
        (entry->dirt || rw_simulation_check(simulation, rw_array_push(simulation->allocator,
                                                                      &simulation->dirty, slot))))
        entry->dirt |= dirt | RW_DIRTY_LISTED;
}

void rw_simulation_mark_subtree(rw_simulation *simulation, uint32_t top) {
    for (uint32_t slot = top; slot; slot = rw_tree_next_at(simulation->world, slot, top)) {
        uint8_t dirt = 0;
        if (slot != top && rw_slot_has(simulation, slot, simulation->body))
            dirt |= RW_DIRTY_BODY;
        if (rw_slot_has(simulation, slot, simulation->collider))
            dirt |= RW_DIRTY_COLLIDER;
        if (slot == top && (rw_slot_has(simulation, slot, simulation->field) ||
                            rw_slot_has(simulation, slot, simulation->collision_chunks)))
            dirt |= RW_DIRTY_GROUND;
        if (dirt)
            rw_simulation_mark(simulation, slot, dirt);
    }
}

static bool is_any(rw_simulation *simulation, rw_node node) {
    (void)simulation, (void)node;
    return true;
}

static bool is_moved_body(rw_simulation *simulation, rw_node node) {
    const rw_sim_body *body = rw_sim_body_of(simulation, node);
    /* One that has been left out for its place may be back. */
    if (!body && rw_slot_takes_part(simulation, node.index))
        rw_simulation_mark(simulation, node.index, RW_DIRTY_BODY);
    return body && rw_body_was_moved(simulation, body);
}

static bool is_moved_collider(rw_simulation *simulation, rw_node node) {
    const rw_sim_shape *shape = rw_shape_of(simulation, node);
    return shape ? rw_collider_was_moved(simulation, shape)
                 : rw_slot_takes_part(simulation, node.index);
}

/* On a body that moves, it goes along by itself. */
static bool is_moved_ground(rw_simulation *simulation, rw_node node) {
    const rw_sim_body *body = rw_sim_body_of(simulation, node);
    return !body || body->kind == RW_BODY_STATIC;
}

static bool has_mesh_collider(rw_simulation *simulation, rw_node node) {
    const rw_collider *collider = rw_node_get(simulation->world, node, simulation->collider);
    return collider && collider->kind == RW_COLLIDER_MESH;
}

static void mark_each(rw_simulation *simulation, rw_watch *watch,
                      bool (*counts)(rw_simulation *, rw_node), uint8_t dirt) {
    rw_nodes nodes = rw_watch_take(watch);
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (counts(simulation, nodes.items[i]))
            rw_simulation_mark(simulation, nodes.items[i].index, dirt);
    }
}

/* The plugin that registers `mesh_renderer` may be set up later than this one, or never. */
static void watch_meshes(rw_simulation *simulation) {
    if (simulation->mesh_changes || simulation->backend->is_flat)
        return;
    rw_component renderer = rw_engine_builtin(simulation->engine, RW_BUILTIN_MESH_RENDERER);
    if (renderer)
        rw_simulation_check(simulation, rw_watch_create(simulation->world, renderer,
                                                        RW_WATCH_VALUE | RW_WATCH_LOSS,
                                                        &simulation->mesh_changes) == RW_OK);
}

/* That of the body or the shape that the dirt is about; 0 if the slot has none yet. */
static uint64_t serial_of(const rw_sim_entry *entry, uint8_t dirt) {
    if (!(dirt & (RW_DIRTY_COLLIDER | RW_DIRTY_COLLIDER_JUMP | RW_DIRTY_GROUND)))
        return entry->body ? entry->body->serial : 0;
    const rw_sim_shape *shape = dirt & RW_DIRTY_GROUND ? entry->ground : entry->collider;
    return shape ? shape->serial : 0;
}

static bool is_newcomer(const rw_simulation *simulation, uint32_t slot, uint8_t dirt) {
    if (!(dirt & (RW_DIRTY_BODY | RW_DIRTY_COLLIDER | RW_DIRTY_GROUND)) ||
        !rw_slot_takes_part(simulation, slot))
        return false;
    const rw_collider *collider = rw_node_get(
        simulation->world, rw_tree_node_at(simulation->world, slot), simulation->collider);
    return dirt != RW_DIRTY_COLLIDER ||
           (rw_slot_has(simulation, slot, simulation->collider) && collider->collidable);
}

RW_COMPARE_BY(compare_serials, rw_known_slot, serial)

/* Takes one kind of dirt off the slots, and lists them as `known` or as `newcomers`. */
static void collect(rw_simulation *simulation, uint8_t dirt) {
    simulation->known.count = 0;
    simulation->newcomers.count = 0;
    for (uint32_t i = 0; i < simulation->dirty.count; i++) {
        uint32_t slot = simulation->dirty.items[i];
        rw_sim_entry *entry = &simulation->entries.items[slot];
        if (!(entry->dirt & dirt))
            continue;
        entry->dirt &= (uint8_t)~dirt;
        rw_known_slot known = {serial_of(entry, dirt), slot};
        if (known.serial)
            rw_simulation_check(simulation,
                                rw_array_push(simulation->allocator, &simulation->known, known));
        else if (is_newcomer(simulation, slot, dirt))
            rw_simulation_check(simulation,
                                rw_array_push(simulation->allocator, &simulation->newcomers,
                                              rw_tree_node_at(simulation->world, slot)));
    }
}

/* The libraries' results depend on the order of changes, and the order of the list on what else has
 * moved or been written. So what the simulation has already goes first, the oldest ahead, and then
 * the rest in scene order. `stride` scatters those. False if there was nothing. */
static bool take_each(rw_simulation *simulation, uint8_t dirt, uint64_t stride,
                      void (*take)(rw_simulation *, uint32_t slot)) {
    collect(simulation, dirt);
    rw_sort(simulation->known.items, simulation->known.count, sizeof(rw_known_slot),
            compare_serials);
    rw_tree_sort(simulation->world, simulation->newcomers.items, simulation->newcomers.count);
    for (uint32_t i = 0; i < simulation->known.count; i++)
        take(simulation, simulation->known.items[i].slot);
    uint32_t count = simulation->newcomers.count;
    for (uint32_t i = 0; i < count; i++)
        take(simulation, simulation->newcomers.items[i * stride % count].index);
    return simulation->known.count + count > 0;
}

static void take_body_jump(rw_simulation *simulation, uint32_t slot) {
    rw_sim_body *body = rw_sim_body_of(simulation, rw_tree_node_at(simulation->world, slot));
    if (!body)
        return;
    rw_interpolation_note_teleport(simulation->engine, body->node);
    rw_body_take_move(simulation, body, true);
}

static void take_body_move(rw_simulation *simulation, uint32_t slot) {
    rw_body_take_move(simulation, simulation->entries.items[slot].body, false);
}

/* It has been taken for a move by now, which a teleport cuts short. */
static void take_collider_jump(rw_simulation *simulation, uint32_t slot) {
    rw_sim_shape *shape = simulation->entries.items[slot].collider;
    shape->slide.previous = shape->slide.pose;
    if (!rw_pose_equal(&shape->slide.pose, &shape->slide.target))
        rw_shape_set_offset(simulation, shape, &shape->slide.target);
}

static void commit(rw_simulation *simulation, uint32_t slot) {
    rw_sim_body *body = simulation->entries.items[slot].body;
    if (body->object)
        rw_mass_commit(simulation, body);
}

static void take_all(rw_simulation *simulation) {
    /* A level's colliders come row by row, which would grow a tree of bounds into a list. */
    const uint64_t large_prime = 2654435761U;
    take_each(simulation, RW_DIRTY_BODY_JUMP, 1, take_body_jump);
    take_each(simulation, RW_DIRTY_BODY_MOVE, 1, take_body_move);
    /* A body that is updated may mark those below it. */
    while (take_each(simulation, RW_DIRTY_BODY, 1, rw_body_update))
        continue;
    take_each(simulation, RW_DIRTY_COLLIDER, large_prime, rw_collider_update);
    take_each(simulation, RW_DIRTY_GROUND, 1, rw_ground_update);
    take_each(simulation, RW_DIRTY_COLLIDER_JUMP, 1, take_collider_jump);
    take_each(simulation, RW_DIRTY_OBJECT, 1, commit);
    for (uint32_t i = 0; i < simulation->dirty.count; i++)
        simulation->entries.items[simulation->dirty.items[i]].dirt = 0;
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
    mark_each(simulation, simulation->body_changes, is_any, RW_DIRTY_BODY);
    mark_each(simulation, simulation->body_jumps, is_any, RW_DIRTY_BODY_JUMP);
    mark_each(simulation, simulation->body_moves, is_moved_body, RW_DIRTY_BODY_MOVE);
    mark_each(simulation, simulation->collider_changes, is_any, RW_DIRTY_COLLIDER);
    mark_each(simulation, simulation->collider_jumps, is_any, RW_DIRTY_COLLIDER_JUMP);
    mark_each(simulation, simulation->collider_moves, is_moved_collider, RW_DIRTY_COLLIDER);
    mark_each(simulation, simulation->mesh_changes, has_mesh_collider, RW_DIRTY_COLLIDER);
    mark_each(simulation, simulation->ground_changes, is_any, RW_DIRTY_GROUND);
    mark_each(simulation, simulation->ground_moves, is_moved_ground, RW_DIRTY_GROUND);
    if (simulation->dirty.count > 0)
        take_all(simulation);
}
