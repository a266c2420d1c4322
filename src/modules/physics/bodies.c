/* Keeps each body as its node and its component have it. Only a change of its kind makes it anew.
 */
#include "modules/physics/state.h"
#include "rowan/extend/interpolation.h"

/* A character floats a little above its ground. Made dynamic, it stays in touch as it drops. */
static const double longest_landing = 0.25;

static unsigned locked_axes(rw_list locks) {
    unsigned axes = 0;
    for (size_t axis = 0; axis < 3 && axis < locks.count; axis++)
        axes |= (unsigned)((const bool *)locks.items)[axis] << axis;
    return locks.count == 1 ? axes * 7 : axes;
}

void rw_body_note_node(rw_simulation *simulation, rw_sim_body *body) {
    body->local = rw_interpolation_actual_local(simulation->engine, body->node.index);
    body->parent_mark = rw_parent_mark(simulation, body->node);
}

void rw_body_place(rw_simulation *simulation, rw_sim_body *body, const rw_pose *pose) {
    body->track = (rw_track){*pose, *pose, *pose, 0};
    body->is_previewed = false;
    if (body->object)
        simulation->backend->place(simulation->library, body->object, pose);
    for (rw_sim_shape *shape = body->shapes; shape; shape = shape->next)
        rw_shape_follow(simulation, shape);
}

static bool stays_on_its_ground(const rw_simulation *simulation, rw_vec3 motion) {
    rw_vec3 down = rw_vec3_normalized(rw_simulation_gravity(simulation));
    return fabs(rw_vec3_dot(motion, down)) < 1e-3;
}

/* What the game moves frame after frame goes on being interpolated. Any other move is a jump. */
static void take_pose(rw_simulation *simulation, rw_sim_body *body, const rw_pose *pose,
                      bool is_jump) {
    rw_vec3 motion = rw_vec3_subtract(pose->position, body->track.pose.position);
    bool moves = rw_vec3_length(motion) > 0;
    bool is_by_frame = !is_jump && rw_engine_stage(simulation->engine) != RW_STAGE_TICK;
    if (moves && is_by_frame && rw_interpolation_repeats(simulation->engine, body->moved_at))
        body->drawn_from.position = rw_vec3_add(body->drawn_from.position, motion);
    else if (moves || is_jump)
        body->drawn_from.position = pose->position;
    if (!rw_quat_equal(pose->rotation, body->track.pose.rotation))
        body->drawn_from.rotation = pose->rotation;
    if (moves && is_by_frame)
        body->moved_at = rw_engine_time(simulation->engine)->now;
    if (is_jump)
        body->shove = (rw_velocity){0};
    if (moves && (is_jump || !stays_on_its_ground(simulation, motion)))
        body->ground = (rw_node){0};
    rw_body_place(simulation, body, pose);
}

/* A simulated body keeps its place in the world when a body above it moves. */
bool rw_body_was_moved(rw_simulation *simulation, const rw_sim_body *body) {
    if (body->kind == RW_BODY_STATIC)
        return false;
    rw_transform local = rw_interpolation_actual_local(simulation->engine, body->node.index);
    bool keeps_place = body->nesting > 0 && body->kind != RW_BODY_KINEMATIC;
    return !rw_transform_equal(&local, &body->local) ||
           (!keeps_place && rw_parent_mark(simulation, body->node) != body->parent_mark);
}

void rw_body_take_move(rw_simulation *simulation, rw_sim_body *body, bool is_jump) {
    if (body->kind == RW_BODY_STATIC)
        return;
    rw_transform local = rw_interpolation_actual_local(simulation->engine, body->node.index);
    bool has_same_parent = rw_parent_mark(simulation, body->node) == body->parent_mark;
    rw_pose pose;
    rw_vec3f scale;
    if (!rw_node_pose(simulation, body->node, &pose, &scale)) {
        rw_body_remove(simulation, body);
        return;
    }
    /* What the game has left alone is not read back, since the way there and back rounds it. */
    if (has_same_parent && rw_vec3_equal(local.position, body->local.position))
        pose.position = body->track.target.position;
    if (has_same_parent && rw_quat_equal(local.rotation, body->local.rotation))
        pose.rotation = body->track.target.rotation;
    rw_body_note_node(simulation, body);
    if (rw_scale_differs(scale, body->scale)) {
        body->scale = scale;
        rw_simulation_mark_subtree(simulation, body->node.index);
    }
    if (body->kind == RW_BODY_KINEMATIC && !is_jump)
        rw_kinematic_retarget(simulation, body, &pose);
    else if (!rw_pose_equal(&pose, &body->track.pose) || body->is_previewed)
        take_pose(simulation, body, &pose, is_jump);
}

void rw_body_remove(rw_simulation *simulation, rw_sim_body *body) {
    rw_shapes_remove_with_body(simulation, body);
    if (body->object)
        simulation->backend->remove(simulation->library, body->object);
    if (body->mover_index) {
        rw_sim_body *last = simulation->movers.items[--simulation->movers.count];
        simulation->movers.items[body->mover_index - 1] = last;
        last->mover_index = body->mover_index;
    }
    simulation->entries.items[body->node.index].body = NULL;
    body->next_spare = simulation->spare_bodies;
    simulation->spare_bodies = body;
}

static bool start_moving(rw_simulation *simulation, rw_sim_body *body) {
    static const rw_object_kind kinds[] = {[RW_BODY_DYNAMIC] = RW_OBJECT_DYNAMIC,
                                           [RW_BODY_KINEMATIC] = RW_OBJECT_KINEMATIC,
                                           [RW_BODY_CHARACTER] = RW_OBJECT_CHARACTER};
    rw_pose pose;
    if (!rw_node_pose(simulation, body->node, &pose, &body->scale) ||
        !rw_simulation_check(simulation,
                             rw_array_push(simulation->allocator, &simulation->movers, body)))
        return false;
    body->mover_index = simulation->movers.count;
    body->track = (rw_track){pose, pose, pose, 0};
    body->drawn_from = pose;
    rw_body_note_node(simulation, body);
    rw_simulation_mark(simulation, body->node.index, RW_DIRTY_OBJECT);
    body->object = rw_simulation_add_object(simulation, kinds[body->kind], &pose, body->layer);
    return body->object != NULL;
}

static rw_sim_body *make(rw_simulation *simulation, rw_node node, rw_body_kind kind) {
    rw_sim_body *body = simulation->spare_bodies;
    if (body)
        simulation->spare_bodies = body->next_spare;
    else
        body = rw_alloc(simulation->allocator, sizeof *body);
    rw_simulation_check(simulation, body != NULL);
    if (!body)
        return NULL;
    *body = (rw_sim_body){.node = node,
                          .serial = ++simulation->last_serial,
                          .kind = kind,
                          .layer = rw_node_layer(simulation->world, node),
                          .moved_at = -INFINITY};
    simulation->entries.items[node.index].body = body;
    if (kind == RW_BODY_STATIC || start_moving(simulation, body))
        return body;
    rw_body_remove(simulation, body);
    return NULL;
}

static void take_nesting(rw_simulation *simulation, rw_sim_body *body) {
    body->nesting = 0;
    body->carrier = (rw_node){0};
    for (uint32_t above = body->node.index;
         body->mover_index &&
         (above = rw_slot_of_body_over(simulation, rw_tree_parent_at(simulation->world, above)));) {
        body->nesting++;
        rw_node node = rw_tree_node_at(simulation->world, above);
        rw_body_kind kind = rw_body_kind_in_role(simulation, node);
        if (body->kind == RW_BODY_KINEMATIC && rw_node_is_null(body->carrier) &&
            (kind == RW_BODY_DYNAMIC || kind == RW_BODY_CHARACTER))
            body->carrier = node;
    }
    if (body->nesting > simulation->deepest_nesting)
        simulation->deepest_nesting = body->nesting;
}

/* True if its colliders must follow. */
static bool take_layer_and_trigger(rw_simulation *simulation, rw_sim_body *body) {
    int layer = rw_node_layer(simulation->world, body->node);
    bool is_trigger = rw_slot_has(simulation, body->node.index, simulation->trigger);
    bool changes = layer != body->layer || is_trigger != body->is_trigger;
    if (layer != body->layer && body->object)
        simulation->backend->set_filter(simulation->library, body->object,
                                        rw_filter_of(simulation, layer));
    body->layer = layer;
    body->is_trigger = is_trigger;
    return changes;
}

static bool has_new_velocity(const rw_sim_body *body, const rw_body *given) {
    return !rw_velocity_equal(rw_body_given_velocity(given), body->velocity);
}

static void take_values(rw_simulation *simulation, rw_sim_body *body, rw_body *given) {
    uint8_t locks =
        (uint8_t)(locked_axes(given->lock_position) | locked_axes(given->lock_rotation) << 3);
    bool has_new_dynamics = given->mass != body->given_mass ||
                            given->gravity != body->has_gravity || locks != body->locks;
    body->given_mass = given->mass;
    body->has_gravity = given->gravity;
    body->locks = locks;
    body->max_slope = given->max_slope;
    body->step_height = given->step_height;
    if (body->kind == RW_BODY_CHARACTER)
        rw_character_note_write(simulation, body, given->velocity);
    /* Of a character that another machine moves, only that one knows. */
    if (body->kind == RW_BODY_CHARACTER || given->kind != RW_BODY_CHARACTER)
        given->grounded = body->is_grounded;
    if (body->kind == RW_BODY_DYNAMIC && has_new_dynamics)
        rw_simulation_mark(simulation, body->node.index, RW_DIRTY_OBJECT);
    else if (body->kind == RW_BODY_DYNAMIC && has_new_velocity(body, given))
        simulation->backend->set_velocity(body->object,
                                          &(rw_velocity){given->velocity, given->angular_velocity});
    body->velocity = rw_body_given_velocity(given);
}

void rw_body_update(rw_simulation *simulation, uint32_t slot) {
    rw_node node = rw_tree_node_at(simulation->world, slot);
    rw_sim_body *body = simulation->entries.items[slot].body;
    bool takes_part = rw_slot_takes_part(simulation, slot);
    rw_body *given = takes_part && rw_slot_has(simulation, slot, simulation->body)
                         ? (rw_body *)rw_node_get(simulation->world, node, simulation->body)
                         : NULL;
    rw_body_kind kind = given ? rw_body_kind_in_role(simulation, node) : RW_BODY_STATIC;
    bool is_same_node = body && rw_node_equal(body->node, node);
    bool is_kept = is_same_node && given && kind == body->kind;
    bool lands = is_same_node && body->kind == RW_BODY_CHARACTER && kind == RW_BODY_DYNAMIC;
    if (body && !is_kept) {
        /* What changes its kind starts from rest, unless it is given a velocity with that. */
        if (is_same_node && given && !has_new_velocity(body, given))
            rw_body_put_velocity(given, (rw_velocity){0});
        rw_body_remove(simulation, body);
    }
    if (!is_kept)
        body = given ? make(simulation, node, kind) : NULL;
    if (body && lands)
        body->time_to_land = longest_landing;
    bool changes_colliders = !is_kept;
    if (body && given) {
        changes_colliders |= take_layer_and_trigger(simulation, body);
        take_nesting(simulation, body);
        take_values(simulation, body, given);
    }
    if (changes_colliders && takes_part)
        rw_simulation_mark_subtree(simulation, slot);
}
