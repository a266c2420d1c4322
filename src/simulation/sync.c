/* Takes in what the game has changed since the simulation last looked. Watches say what that is, so
 * whatever stood still costs nothing. */
#include "ecs/watch.h"
#include "simulation/state.h"

static bool has_same_build(const rw_body *body, const rw_actor *actor) {
    return body->kind == actor->body.kind && body->mass == actor->body.mass &&
           body->has_gravity == actor->body.has_gravity && rw_body_locks(body) == actor->locks;
}

static void take_body(rw_simulation *simulation, rw_node node) {
    rw_body *body = (rw_body *)rw_node_get(simulation->world, node, simulation->body);
    rw_actor *actor = rw_actor_of(simulation, node);
    if (!actor || !actor->has_body)
        return;
    bool has_new_velocity = !rw_vec3_equal(body->velocity.linear, actor->body.velocity.linear) ||
                            !rw_vec3_equal(body->velocity.angular, actor->body.velocity.angular);
    rw_body played = rw_body_in_role(simulation, node);
    if (!has_same_build(&played, actor)) {
        /* What changes its kind starts from rest, unless it is given a velocity with that. */
        if (played.kind != actor->body.kind && !has_new_velocity)
            body->velocity = (rw_velocity){0};
        rw_actors_outdate(simulation, node);
        return;
    }
    if (played.kind == RW_BODY_CHARACTER)
        rw_character_note_write(simulation, actor, body->velocity.linear);
    body->is_grounded = actor->body.is_grounded;
    played.is_grounded = actor->body.is_grounded;
    actor->body = played;
    if (has_new_velocity && played.kind == RW_BODY_DYNAMIC && actor->main)
        simulation->backend->set_velocity(actor->main->object, &body->velocity);
}

static bool local_is_as_left(const rw_simulation *simulation, const rw_actor *actor) {
    const rw_transform *local = &simulation->world->transforms.locals[actor->node.index];
    return rw_transform_equal(local, &actor->local);
}

static bool has_other_scale(rw_vec3f first, rw_vec3f second) {
    return fabsf(first.x - second.x) > 1e-4F * fabsf(first.x) ||
           fabsf(first.y - second.y) > 1e-4F * fabsf(first.y) ||
           fabsf(first.z - second.z) > 1e-4F * fabsf(first.z);
}

/* A simulated body keeps its place in the world when a body above it moves. */
static bool was_moved_by_simulation(rw_simulation *simulation, const rw_actor *actor) {
    if (actor->body.kind == RW_BODY_STATIC || !local_is_as_left(simulation, actor))
        return false;
    if (actor->is_between_ticks || (actor->nesting > 0 && actor->body.kind != RW_BODY_KINEMATIC))
        return true;
    if (actor->body.kind == RW_BODY_KINEMATIC)
        return false;
    const rw_affine *above =
        &simulation->world->transforms.worlds[simulation->world->parents[actor->node.index]];
    return rw_affine_mark(above) == actor->parent_mark;
}

static void take_move(rw_simulation *simulation, rw_actor *actor, bool is_jump) {
    if (!is_jump && was_moved_by_simulation(simulation, actor))
        return;
    rw_pose pose;
    rw_vec3f scale;
    actor->is_between_ticks = false;
    if (!rw_node_pose(simulation, actor->node, &pose, &scale) ||
        has_other_scale(scale, actor->scale)) {
        rw_actors_outdate(simulation, actor->node);
        return;
    }
    rw_actor_note_node(simulation, actor);
    if (actor->body.kind == RW_BODY_KINEMATIC && !is_jump) {
        actor->is_moved_by_frames = rw_pose_equal(&pose, &actor->target) ? actor->is_moved_by_frames
                                                                         : !simulation->is_in_ticks;
        actor->target = pose;
    } else if (!rw_pose_equal(&pose, &actor->pose)) {
        /* A character that has only been turned is still on its way. */
        bool stays = actor->body.kind == RW_BODY_CHARACTER &&
                     rw_vec3_length(rw_vec3_subtract(pose.position, actor->pose.position)) < 1e-5;
        rw_pose drawn_from = {actor->drawn_from.position, pose.rotation};
        rw_node ground = actor->ground;
        pose.position = stays ? actor->pose.position : pose.position;
        rw_actor_place(simulation, actor, &pose);
        actor->drawn_from = stays ? drawn_from : pose;
        actor->ground = stays ? ground : (rw_node){0};
    }
}

static void take_body_jump(rw_simulation *simulation, rw_node node) {
    rw_actor *actor = rw_actor_of(simulation, node);
    if (actor)
        take_move(simulation, actor, true);
}

static void take_body_move(rw_simulation *simulation, rw_node node) {
    rw_actor *actor = rw_actor_of(simulation, node);
    if (actor)
        take_move(simulation, actor, false);
    else if (rw_node_takes_part(simulation->world, node))
        rw_actors_outdate(simulation, node);
}

static void take_collider_move(rw_simulation *simulation, rw_node node) {
    const rw_seat *seat = rw_seat_of(simulation, node);
    rw_actor *actor = seat ? rw_actor_of(simulation, seat->owner) : NULL;
    if (!rw_node_takes_part(simulation->world, node) ||
        !rw_node_enabled(simulation->world, node, simulation->collider))
        return;
    if (!actor)
        rw_actors_outdate_collider(simulation, node);
    else if (!actor->has_body)
        take_move(simulation, actor, false);
    else if (!rw_node_equal(node, actor->node) &&
             seat->placement != rw_collider_placement(simulation->world, node, actor->node))
        rw_actors_outdate(simulation, actor->node);
}

static void take_patch_change(rw_simulation *simulation, rw_node node) {
    rw_actor *actor = rw_actor_of(simulation, node);
    if (actor && actor->is_patched && rw_node_takes_part(simulation->world, node))
        rw_patches_mend(simulation, actor);
    else
        rw_actors_outdate(simulation, node);
}

static void take_patch_move(rw_simulation *simulation, rw_node node) {
    const rw_actor *actor = rw_actor_of(simulation, node);
    if (!actor || !actor->has_body)
        take_body_move(simulation, node);
}

static void take_each(rw_simulation *simulation, rw_watch *watch,
                      void (*take)(rw_simulation *, rw_node)) {
    rw_nodes nodes = rw_watch_take(watch);
    for (uint32_t i = 0; i < nodes.count; i++)
        take(simulation, nodes.items[i]);
}

static void take_mesh(rw_simulation *simulation, rw_node node) {
    const rw_collider *collider = rw_node_get(simulation->world, node, simulation->collider);
    if (collider && collider->kind == RW_SOLID_MESH)
        rw_actors_outdate_collider(simulation, node);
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

static bool is_unused(const rw_simulation *simulation) {
    return !simulation->library && simulation->outdated.count == 0 &&
           rw_watch_is_empty(simulation->collider_changes) &&
           rw_watch_is_empty(simulation->field_changes) &&
           rw_watch_is_empty(simulation->patch_changes);
}

void rw_simulation_sync(rw_simulation *simulation) {
    if (is_unused(simulation))
        return;
    watch_meshes(simulation);
    take_each(simulation, simulation->mesh_changes, take_mesh);
    take_each(simulation, simulation->body_values, take_body);
    take_each(simulation, simulation->body_places, rw_actors_outdate);
    take_each(simulation, simulation->collider_changes, rw_actors_outdate_collider);
    take_each(simulation, simulation->field_changes, rw_actors_outdate);
    take_each(simulation, simulation->body_jumps, take_body_jump);
    take_each(simulation, simulation->body_moves, take_body_move);
    take_each(simulation, simulation->collider_moves, take_collider_move);
    take_each(simulation, simulation->patch_changes, take_patch_change);
    take_each(simulation, simulation->patch_places, rw_actors_outdate);
    take_each(simulation, simulation->patch_moves, take_patch_move);
    rw_actors_rebuild(simulation);
}
