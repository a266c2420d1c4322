#include "simulation/remote.h"

#include "simulation/state.h"

static const char *const body_keys[] = {"body", "body2d"};

static const double least_jump = 0.001;

/* A simulation is the user of its body's callbacks. NULL if the engine lacks that plugin. */
static rw_simulation *simulation_of(const rw_world *world, const char *body_key) {
    rw_component body = rw_component_find(world, body_key);
    return body ? rw_component_definition(world, body)->user : NULL;
}

static rw_body_role role_of(const rw_simulation *simulation, rw_node node) {
    const rw_seat *seat =
        node.index < simulation->seats.count ? &simulation->seats.items[node.index] : NULL;
    return seat && seat->role_generation == node.generation ? seat->role : RW_ROLE_SIMULATED;
}

void rw_body_set_role(rw_world *world, rw_node node, rw_body_role role) {
    for (size_t i = 0; i < RW_COUNT(body_keys); i++) {
        rw_simulation *simulation = simulation_of(world, body_keys[i]);
        if (!simulation || role_of(simulation, node) == role)
            continue;
        rw_seat *seat = rw_seat_of(simulation, node);
        if (!seat)
            continue;
        seat->role = (uint8_t)role;
        seat->role_generation = node.generation;
        if (rw_node_get(world, node, simulation->body))
            rw_actors_outdate(simulation, node);
    }
}

rw_body rw_body_in_role(const rw_simulation *simulation, rw_node node) {
    rw_body body = *(const rw_body *)rw_node_get(simulation->world, node, simulation->body);
    rw_body_role role = role_of(simulation, node);
    if ((body.kind == RW_BODY_DYNAMIC && role != RW_ROLE_SIMULATED) ||
        (body.kind == RW_BODY_CHARACTER && role == RW_ROLE_PUPPET))
        body.kind = RW_BODY_KINEMATIC;
    return body;
}

/* The one in which the node has a character's body, or NULL. */
static rw_simulation *home_of_character(rw_world *world, rw_node node) {
    for (size_t i = 0; i < RW_COUNT(body_keys); i++) {
        rw_simulation *simulation = simulation_of(world, body_keys[i]);
        if (simulation && rw_node_enabled(world, node, simulation->body) &&
            rw_body_in_role(simulation, node).kind == RW_BODY_CHARACTER)
            return simulation;
    }
    return NULL;
}

bool rw_node_is_character(rw_world *world, rw_node node) {
    return home_of_character(world, node) != NULL;
}

static rw_actor *current_actor(rw_simulation *simulation, rw_node node) {
    if (!simulation)
        return NULL;
    rw_simulation_sync(simulation);
    return rw_actor_of(simulation, node);
}

static rw_vec3 rise_of(const rw_simulation *simulation, rw_vec3 velocity) {
    rw_vec3 down = rw_vec3_normalized(rw_simulation_gravity(simulation));
    return rw_vec3_times(down, rw_vec3_dot(velocity, down));
}

/* A script that walks writes the whole velocity, and hands back the rise that it has read. */
void rw_character_note_write(const rw_simulation *simulation, rw_actor *actor, rw_vec3 velocity) {
    rw_vec3 change = rw_vec3_subtract(velocity, actor->body.velocity.linear);
    actor->sets_across = true;
    actor->sets_rise |= rw_vec3_length(rise_of(simulation, change)) > 1e-9;
}

bool rw_character_stance(rw_world *world, rw_node node, rw_stance *stance) {
    rw_simulation *simulation = home_of_character(world, node);
    const rw_actor *actor = current_actor(simulation, node);
    if (!actor)
        return false;
    *stance = (rw_stance){.position = actor->pose.position,
                          .velocity = actor->body.velocity.linear,
                          .is_grounded = !rw_node_is_null(actor->ground)};
    const rw_actor *ground = rw_actor_of(simulation, actor->ground);
    if (ground && ground->body.kind == RW_BODY_KINEMATIC) {
        stance->platform = ground->node;
        stance->on_platform = rw_pose_inverse_point(&ground->pose, actor->pose.position);
    }
    return true;
}

static rw_stride next_stride(const rw_actor *actor) {
    return (rw_stride){actor->body.velocity.linear, actor->sets_across, actor->sets_rise};
}

bool rw_character_stride(rw_world *world, rw_node node, rw_stride *stride) {
    const rw_actor *actor = current_actor(home_of_character(world, node), node);
    if (actor)
        *stride = next_stride(actor);
    return actor != NULL;
}

static void take_stride(const rw_simulation *simulation, rw_actor *actor, const rw_stride *stride) {
    rw_vec3 *velocity = &actor->body.velocity.linear;
    rw_vec3 across = stride->sets_across ? stride->velocity : *velocity;
    rw_vec3 rise = rise_of(simulation, stride->sets_rise ? stride->velocity : *velocity);
    *velocity = rw_vec3_add(rw_vec3_subtract(across, rise_of(simulation, across)), rise);
}

/* Until its first stride finds the ground, it is enough that there is one. */
static void take_stance(const rw_simulation *simulation, rw_actor *actor, const rw_stance *stance) {
    const rw_actor *platform = rw_actor_of(simulation, stance->platform);
    actor->pose.position =
        platform ? rw_pose_point(&platform->pose, stance->on_platform) : stance->position;
    actor->body.velocity.linear = stance->velocity;
    actor->body.is_grounded = stance->is_grounded;
    if (!stance->is_grounded)
        actor->ground = (rw_node){0};
    else
        actor->ground = platform ? platform->node : actor->node;
}

static bool is_within_limits(const rw_simulation *simulation, const rw_stance *stance) {
    return rw_vec3_length(stance->position) <= rw_simulation_reach(simulation) &&
           rw_vec3_length(stance->on_platform) <= RW_LARGEST_SOLID &&
           rw_vec3_length(stance->velocity) <= RW_FASTEST_BODY;
}

static void jump_to_pose(rw_simulation *simulation, rw_actor *actor) {
    rw_pose pose = actor->pose;
    rw_actor_place(simulation, actor, &pose);
    actor->drawn_from = pose;
    actor->is_between_ticks = false;
    rw_node_set_world_position(simulation->world, actor->node, pose.position);
    rw_actor_note_node(simulation, actor);
}

bool rw_character_replay(rw_world *world, rw_node node, const rw_stance *start,
                         const rw_stride *strides, size_t count) {
    rw_simulation *simulation = home_of_character(world, node);
    rw_actor *actor = current_actor(simulation, node);
    if (!actor || !is_within_limits(simulation, start))
        return false;
    rw_vec3 predicted = actor->pose.position;
    rw_stride coming = next_stride(actor);
    take_stance(simulation, actor, start);
    for (size_t i = 0; i < count; i++) {
        take_stride(simulation, actor, &strides[i]);
        rw_character_rehearse(simulation, actor, rw_engine_time(simulation->engine)->tick);
    }
    take_stride(simulation, actor, &coming);
    rw_body *body = (rw_body *)rw_node_get(world, node, simulation->body);
    body->velocity = actor->body.velocity;
    body->is_grounded = actor->body.is_grounded;
    bool jumps = rw_vec3_length(rw_vec3_subtract(actor->pose.position, predicted)) >= least_jump;
    if (jumps)
        jump_to_pose(simulation, actor);
    else
        actor->pose.position = predicted;
    return jumps;
}
