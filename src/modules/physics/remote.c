#include "rowan/extend/prediction.h"

#include "modules/physics/state.h"

static const rw_builtin bodies[] = {RW_BUILTIN_BODY, RW_BUILTIN_BODY2D};

static const double least_jump = 0.001;

static rw_body_role role_of(const rw_simulation *simulation, rw_node node) {
    const rw_sim_entry *entry =
        node.index < simulation->entries.count ? &simulation->entries.items[node.index] : NULL;
    return entry && entry->role_generation == node.generation ? entry->role : RW_ROLE_SIMULATED;
}

void rw_body_set_role(rw_engine *engine, rw_node node, rw_body_role role) {
    for (size_t i = 0; i < RW_COUNT(bodies); i++) {
        rw_simulation *simulation = rw_simulation_of(engine, bodies[i]);
        if (!simulation || role_of(simulation, node) == role)
            continue;
        rw_sim_entry *entry = rw_sim_entry_at(simulation, node.index);
        if (!entry)
            continue;
        entry->role = (uint8_t)role;
        entry->role_generation = node.generation;
        if (rw_node_get(simulation->world, node, simulation->body))
            rw_simulation_mark(simulation, node.index, RW_DIRTY_BODY);
    }
}

rw_body_kind rw_body_kind_in_role(const rw_simulation *simulation, rw_node node) {
    const rw_body *given = rw_node_get(simulation->world, node, simulation->body);
    rw_body_role role = role_of(simulation, node);
    bool follows = (given->kind == RW_BODY_DYNAMIC && role != RW_ROLE_SIMULATED) ||
                   (given->kind == RW_BODY_CHARACTER && role == RW_ROLE_PUPPET);
    return follows ? RW_BODY_KINEMATIC : (rw_body_kind)given->kind;
}

/* The one in which the node has a character's body, or NULL. */
static rw_simulation *home_of_character(rw_engine *engine, rw_node node) {
    for (size_t i = 0; i < RW_COUNT(bodies); i++) {
        rw_simulation *simulation = rw_simulation_of(engine, bodies[i]);
        if (simulation && rw_node_enabled(simulation->world, node, simulation->body) &&
            rw_body_kind_in_role(simulation, node) == RW_BODY_CHARACTER)
            return simulation;
    }
    return NULL;
}

bool rw_node_is_character(rw_engine *engine, rw_node node) {
    return home_of_character(engine, node) != NULL;
}

static rw_sim_body *current_body(rw_simulation *simulation, rw_node node) {
    if (!simulation)
        return NULL;
    rw_simulation_sync(simulation);
    return rw_sim_body_of(simulation, node);
}

static rw_vec3 rise_of(const rw_simulation *simulation, rw_vec3 velocity) {
    rw_vec3 down = rw_vec3_normalized(rw_simulation_gravity(simulation));
    return rw_vec3_times(down, rw_vec3_dot(velocity, down));
}

/* A script that walks writes the whole velocity, and hands back the rise that it has read. */
void rw_character_note_write(const rw_simulation *simulation, rw_sim_body *body, rw_vec3 velocity) {
    rw_vec3 change = rw_vec3_subtract(velocity, body->velocity.linear);
    body->sets_across = true;
    body->sets_rise |= rw_vec3_length(rise_of(simulation, change)) > 1e-9;
}

bool rw_character_get_state(rw_engine *engine, rw_node node, rw_character_state *state) {
    rw_simulation *simulation = home_of_character(engine, node);
    const rw_sim_body *body = current_body(simulation, node);
    if (!body)
        return false;
    *state = (rw_character_state){.position = body->track.pose.position,
                                  .velocity = body->velocity.linear,
                                  .is_grounded = !rw_node_is_null(body->ground)};
    const rw_sim_body *ground = rw_sim_body_of(simulation, body->ground);
    if (ground && ground->kind == RW_BODY_KINEMATIC) {
        state->platform = ground->node;
        state->on_platform = rw_pose_inverse_point(&ground->track.pose, body->track.pose.position);
    }
    return true;
}

static rw_character_input next_input(const rw_sim_body *body) {
    return (rw_character_input){body->velocity.linear, body->sets_across, body->sets_rise};
}

bool rw_character_get_input(rw_engine *engine, rw_node node, rw_character_input *input) {
    const rw_sim_body *body = current_body(home_of_character(engine, node), node);
    if (body)
        *input = next_input(body);
    return body != NULL;
}

static void take_input(const rw_simulation *simulation, rw_sim_body *body,
                       const rw_character_input *input) {
    rw_vec3 *velocity = &body->velocity.linear;
    rw_vec3 across = input->sets_across ? input->velocity : *velocity;
    rw_vec3 rise = rise_of(simulation, input->sets_rise ? input->velocity : *velocity);
    *velocity = rw_vec3_add(rw_vec3_subtract(across, rise_of(simulation, across)), rise);
}

/* Until its first input finds the ground, it is enough that there is one. */
static void take_state(const rw_simulation *simulation, rw_sim_body *body,
                       const rw_character_state *state) {
    const rw_sim_body *platform = rw_sim_body_of(simulation, state->platform);
    body->track.pose.position =
        platform ? rw_pose_point(&platform->track.pose, state->on_platform) : state->position;
    body->velocity.linear = state->velocity;
    body->is_grounded = state->is_grounded;
    body->ground_collider = (rw_node){0};
    if (!state->is_grounded)
        body->ground = (rw_node){0};
    else
        body->ground = platform ? platform->node : body->node;
}

static bool is_within_limits(const rw_simulation *simulation, const rw_character_state *state) {
    return rw_vec3_length(state->position) <= rw_simulation_reach(simulation) &&
           rw_vec3_length(state->on_platform) <= RW_LARGEST_SOLID &&
           rw_vec3_length(state->velocity) <= RW_FASTEST_BODY;
}

static void jump_to_pose(rw_simulation *simulation, rw_sim_body *body) {
    rw_pose pose = body->track.pose;
    rw_body_place(simulation, body, &pose);
    body->drawn_from = pose;
    rw_node_set_world_position(simulation->world, body->node, pose.position);
    rw_body_note_node(simulation, body);
}

bool rw_character_replay(rw_engine *engine, rw_node node, const rw_character_state *start,
                         const rw_character_input *inputs, size_t count) {
    rw_simulation *simulation = home_of_character(engine, node);
    rw_sim_body *body = current_body(simulation, node);
    if (!body || !is_within_limits(simulation, start))
        return false;
    rw_vec3 predicted = body->track.pose.position;
    rw_character_input coming = next_input(body);
    take_state(simulation, body, start);
    for (size_t i = 0; i < count; i++) {
        take_input(simulation, body, &inputs[i]);
        rw_character_rehearse(simulation, body, rw_engine_time(simulation->engine)->tick);
    }
    take_input(simulation, body, &coming);
    rw_body *given = (rw_body *)rw_node_get(simulation->world, node, simulation->body);
    rw_body_put_velocity(given, body->velocity);
    given->grounded = body->is_grounded;
    bool jumps =
        rw_vec3_length(rw_vec3_subtract(body->track.pose.position, predicted)) >= least_jump;
    if (jumps)
        jump_to_pose(simulation, body);
    else
        body->track.pose.position = predicted;
    return jumps;
}
