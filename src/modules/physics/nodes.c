/* Between the simulation and the tree: what nodes have, where they are, and where they go. */
#include "core/base/hash.h"
#include "modules/physics/state.h"
#include "rowan/extend/interpolation.h"
#include "rowan/extend/tree.h"

/* Doubles tell millimetres apart well beyond this. */
static const double farthest = 1e12;

bool rw_slot_has(const rw_simulation *simulation, uint32_t slot, rw_component component) {
    return rw_node_enabled(simulation->world, rw_tree_node_at(simulation->world, slot), component);
}

bool rw_slot_takes_part(const rw_simulation *simulation, uint32_t slot) {
    rw_node node = rw_tree_node_at(simulation->world, slot);
    return rw_node_takes_part(simulation->world, node) &&
           !rw_node_is_dying(simulation->world, node);
}

uint32_t rw_slot_of_body_over(const rw_simulation *simulation, uint32_t slot) {
    while (slot && !rw_slot_has(simulation, slot, simulation->body))
        slot = rw_tree_parent_at(simulation->world, slot);
    return slot;
}

double rw_simulation_reach(const rw_simulation *simulation) {
    return simulation->backend->is_flat ? RW_LARGEST_SOLID : farthest;
}

bool rw_simulation_reports(rw_simulation *simulation, rw_node node) {
    rw_sim_entry *entry = rw_sim_entry_at(simulation, node.index);
    if (!entry || entry->reported_generation == node.generation)
        return false;
    entry->reported_generation = node.generation;
    return true;
}

bool rw_node_pose(rw_simulation *simulation, rw_node node, rw_pose *pose, rw_vec3f *scale) {
    rw_affine above = rw_interpolation_actual_affine(
        simulation->engine, rw_tree_parent_at(simulation->world, node.index));
    rw_transform local = rw_interpolation_actual_local(simulation->engine, node.index);
    rw_transform placed = rw_transforms_fit(simulation->world, node.index, &above, &local);
    *pose = (rw_pose){placed.position, placed.rotation};
    *scale = placed.scale;
    double limit = rw_simulation_reach(simulation);
    if (rw_vec3_length(placed.position) <= limit &&
        rw_vec3_is_finite(rw_vec3_from_floats(placed.scale)))
        return true;
    if (rw_simulation_reports(simulation, node))
        rw_report(
            rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
            "node '%s' is left out of physics: it is more than %g m from the origin, or too large",
            rw_node_name(simulation->world, node), limit);
    return false;
}

bool rw_scale_differs(rw_vec3f first, rw_vec3f second) {
    return fabsf(first.x - second.x) > 1e-5F * fabsf(first.x) ||
           fabsf(first.y - second.y) > 1e-5F * fabsf(first.y) ||
           fabsf(first.z - second.z) > 1e-5F * fabsf(first.z);
}

static uint64_t mark_of(const rw_affine *affine) {
    return rw_hash_bytes(0, affine, offsetof(rw_affine, z_axis) + sizeof(rw_vec3f));
}

uint64_t rw_parent_mark(rw_simulation *simulation, rw_node node) {
    rw_affine above = rw_interpolation_actual_affine(
        simulation->engine, rw_tree_parent_at(simulation->world, node.index));
    return mark_of(&above);
}

/* Siblings come one after another, and share what is known of their parent. */
typedef struct writer {
    rw_simulation *simulation;
    double blend;
    uint32_t parent;
    rw_affine above;
    uint64_t mark;
} writer;

static void put(writer *write, const rw_sim_body *body, const rw_pose *pose) {
    rw_world *world = write->simulation->world;
    uint32_t parent = rw_tree_parent_at(world, body->node.index);
    if (parent != write->parent) {
        write->parent = parent;
        write->above = rw_node_world_affine(world, rw_tree_node_at(world, parent));
        write->mark = mark_of(&write->above);
    }
    /* A character is turned by its script alone. */
    bool turns = body->kind != RW_BODY_CHARACTER;
    if (rw_affine_only_moves(&write->above)) {
        rw_node_set_position(world, body->node,
                             rw_vec3_subtract(pose->position, write->above.position));
        if (turns)
            rw_node_set_rotation(world, body->node, pose->rotation);
    } else {
        rw_node_set_world_position(world, body->node, pose->position);
        if (turns)
            rw_node_set_world_rotation(world, body->node, pose->rotation);
    }
}

/* Outer bodies first, since a node is placed within its parent. */
static void visit_movers(rw_simulation *simulation, void (*visit)(writer *, rw_sim_body *),
                         double blend) {
    for (uint32_t nesting = 0; nesting <= simulation->deepest_nesting; nesting++) {
        writer write = {.simulation = simulation, .blend = blend, .parent = UINT32_MAX};
        for (uint32_t i = 0; i < simulation->movers.count; i++) {
            if (simulation->movers.items[i]->nesting == nesting)
                visit(&write, simulation->movers.items[i]);
        }
    }
}

static void write_component(rw_simulation *simulation, const rw_sim_body *body) {
    rw_body *given = (rw_body *)rw_node_get(simulation->world, body->node, simulation->body);
    bool is_grounded = body->kind == RW_BODY_CHARACTER ? body->is_grounded : given->grounded;
    if (is_grounded == given->grounded &&
        rw_velocity_equal(body->velocity, rw_body_given_velocity(given)))
        return;
    rw_body_put_velocity(given, body->velocity);
    given->grounded = is_grounded;
    rw_watches_tell(simulation->world, body->node, simulation->body, RW_WATCH_VALUE);
}

static void write_result(writer *write, rw_sim_body *body) {
    if (body->kind != RW_BODY_KINEMATIC && (body->has_moved || body->nesting > 0)) {
        put(write, body, &body->track.pose);
        body->local = rw_node_transform(write->simulation->world, body->node);
        body->parent_mark = write->mark;
    }
    write_component(write->simulation, body);
}

/* Other watches hear of the new velocities. To the simulation's own they are no news. */
void rw_nodes_write(rw_simulation *simulation) {
    visit_movers(simulation, write_result, 1);
    rw_watch_take(simulation->body_changes);
}

/* A kinematic body that the game moves once a frame is where it should be drawn already. */
static void interpolate(writer *write, rw_sim_body *body) {
    const rw_track *track = &body->track;
    bool stands = rw_pose_equal(&body->drawn_from, &track->pose);
    if (body->kind == RW_BODY_KINEMATIC
            ? stands || body->is_moved_by_frames || !rw_pose_equal(&track->target, &track->pose)
            : stands && body->nesting == 0)
        return;
    rw_pose pose = rw_pose_blend(&body->drawn_from, &track->pose, write->blend);
    if (rw_simulation_check(write->simulation,
                            rw_interpolation_keep(write->simulation->engine, body->node)))
        put(write, body, &pose);
}

void rw_nodes_interpolate(rw_simulation *simulation, double blend) {
    visit_movers(simulation, interpolate, blend);
}
