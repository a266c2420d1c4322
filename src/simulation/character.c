/* Moves a character by sweeping its own shape: it is carried, pushed out, walked, dropped and stood
 * on the ground, in that order. */
#include "simulation/state.h"

/* The gap that it keeps, so that no sweep starts in contact. */
static const double skin = 0.008;

/* How far behind an edge its surface is looked for, and the steepest slant that can be an edge. */
static const double edge_width = 0.015;
static const double least_edge_cosine = 0.05;

enum {
    MOST_SLIDES = 5,
};

typedef struct walker {
    rw_simulation *simulation;
    rw_actor *actor;
    rw_vec3 position;
    rw_vec3 up; /* zero in a world without gravity */
    double floor_cosine;
    const rw_actor *ignored;
    bool is_rehearsal; /* the rest of the world stands still, and feels nothing */

    rw_vec3 motion; /* of the sweep in hand */
    rw_hit hit;     /* the best so far */
    bool has_hit;
} walker;

static const rw_actor *actor_of(const rw_hit *hit) {
    return ((const rw_limb *)hit->user)->actor;
}

static rw_vec3 add_times(rw_vec3 base, rw_vec3 direction, double amount) {
    return rw_vec3_add(base, rw_vec3_times(direction, amount));
}

static rw_vec3 without(rw_vec3 vector, rw_vec3 unit) {
    return add_times(vector, unit, -rw_vec3_dot(vector, unit));
}

static bool blocks(void *context, void *user) {
    const walker *walk = context;
    const rw_limb *other = user;
    return !other->is_sensor && other->actor != walk->actor && other->actor != walk->ignored &&
           rw_layers_meet(walk->simulation, walk->actor->main->layer, other->layer);
}

static bool is_top_of_platform(const rw_hit *hit) {
    return rw_vec3_dot(hit->normal,
                       rw_quat_rotate(actor_of(hit)->pose.rotation, (rw_vec3){0, 1, 0})) > 0.7;
}

static void keep_nearest(void *context, const rw_hit *hit) {
    walker *walk = context;
    if (rw_vec3_dot(hit->normal, walk->motion) > -1e-9 ||
        (hit->one_way && (hit->depth > 0 || !is_top_of_platform(hit))))
        return;
    if (!walk->has_hit || hit->fraction < walk->hit.fraction)
        walk->hit = *hit;
    walk->has_hit = true;
}

static rw_probe probe_of(walker *walk, void (*found)(void *, const rw_hit *)) {
    walk->has_hit = false;
    return (rw_probe){.object = walk->actor->main->object,
                      .pose = {walk->position, walk->actor->pose.rotation},
                      .accepts = blocks,
                      .found = found,
                      .context = walk};
}

/* Goes as far along `motion` as it can, and leaves what remains in it. True if something is in the
 * way. */
static bool advance(walker *walk, rw_vec3 *motion) {
    double length = rw_vec3_length(*motion);
    walk->has_hit = false;
    if (length < 1e-9)
        return false;
    rw_vec3 direction = rw_vec3_times(*motion, 1 / length);
    rw_probe probe = probe_of(walk, keep_nearest);
    walk->motion = rw_vec3_times(direction, length + skin);
    walk->simulation->backend->sweep(walk->simulation->library, &probe, walk->motion);
    double travel = length;
    if (walk->has_hit) {
        double approach = fmax(-rw_vec3_dot(direction, walk->hit.normal), 0.2);
        travel = rw_clamp(walk->hit.fraction * (length + skin) - skin / approach, 0, length);
    }
    walk->position = add_times(walk->position, direction, travel);
    *motion = rw_vec3_times(direction, length - travel);
    return walk->has_hit;
}

static bool is_walkable(const walker *walk, rw_vec3 normal) {
    return rw_vec3_dot(normal, walk->up) >= walk->floor_cosine;
}

static bool is_within_a_step(const walker *walk, rw_vec3 point) {
    double over_centre = rw_vec3_dot(rw_vec3_subtract(point, walk->position), walk->up);
    return over_centre + walk->actor->reach_down <= walk->actor->body.step_height + skin / 4;
}

/* A round foot meets an edge at a slant, so a ray asks the surface just behind it. The ray starts
 * high enough to be above the steepest slope that gets here. */
static bool find_surface_behind(const walker *walk, rw_hit *hit) {
    walker ray = *walk;
    rw_probe probe = probe_of(&ray, keep_nearest);
    rw_vec3 outward = rw_vec3_normalized(without(hit->normal, walk->up));
    rw_vec3 behind = add_times(hit->point, outward, -edge_width);
    double height = edge_width / least_edge_cosine;
    probe.object = NULL;
    probe.pose.position = add_times(behind, walk->up, height);
    ray.motion = rw_vec3_times(walk->up, -height - 2 * edge_width);
    walk->simulation->backend->sweep(walk->simulation->library, &probe, ray.motion);
    *hit = ray.hit;
    return ray.has_hit;
}

static bool is_edge_of_step(const walker *walk, const rw_hit *hit) {
    rw_hit surface = *hit;
    return rw_vec3_dot(hit->normal, walk->up) > least_edge_cosine &&
           find_surface_behind(walk, &surface) && is_walkable(walk, surface.normal) &&
           is_within_a_step(walk, surface.point);
}

static bool is_floor(const walker *walk, const rw_hit *hit) {
    return is_walkable(walk, hit->normal) || is_edge_of_step(walk, hit);
}

static bool is_step(const walker *walk, const rw_hit *hit) {
    return is_walkable(walk, hit->normal) ? is_within_a_step(walk, hit->point)
                                          : is_edge_of_step(walk, hit);
}

/* It gives a body at most its own speed, and less if that is the heavier. */
static void shove(const walker *walk, rw_vec3 normal) {
    const rw_actor *other = actor_of(&walk->hit);
    const rw_backend *backend = walk->simulation->backend;
    double closing = rw_vec3_dot(
        rw_vec3_subtract(other->body.velocity.linear, walk->actor->body.velocity.linear), normal);
    double own_mass = walk->actor->body.mass > 0 ? walk->actor->body.mass : 1;
    if (closing > 0 && !walk->is_rehearsal)
        backend->push(
            other->main->object,
            rw_vec3_times(normal, -closing * fmin(own_mass, backend->mass(other->main->object))),
            NULL, true);
}

/* It keeps its speed against what it can push. */
static void meet_wall(const walker *walk, rw_vec3 normal) {
    rw_vec3 *velocity = &walk->actor->body.velocity.linear;
    if (actor_of(&walk->hit)->body.kind == RW_BODY_DYNAMIC)
        shove(walk, normal);
    else if (rw_vec3_dot(*velocity, normal) < 0)
        *velocity = without(*velocity, normal);
}

/* Up, along and down again. False, with nothing changed, unless that ends on a floor that is low
 * enough. */
static bool step_up(walker *walk, rw_vec3 motion) {
    walker trial = *walk;
    rw_vec3 rise = rw_vec3_times(walk->up, walk->actor->body.step_height + skin);
    advance(&trial, &rise);
    rw_vec3 top = trial.position;
    advance(&trial, &motion);
    if (rw_vec3_length(rw_vec3_subtract(trial.position, top)) < 1e-4)
        return false;
    rw_vec3 fall = rw_vec3_times(rw_vec3_subtract(walk->position, top), 1.01);
    if (advance(&trial, &fall) && !is_step(walk, &trial.hit))
        return false;
    walk->position = trial.position;
    return true;
}

static void walk_along(walker *walk, rw_vec3 motion, bool may_step) {
    rw_vec3 wanted = motion;
    for (int slide = 0; slide < MOST_SLIDES && advance(walk, &motion); slide++) {
        rw_vec3 normal = walk->hit.normal;
        if (is_walkable(walk, normal)) {
            /* Up a slope it keeps its speed over the ground. */
            motion = add_times(motion, walk->up,
                               -rw_vec3_dot(motion, normal) / rw_vec3_dot(walk->up, normal));
            continue;
        }
        if (may_step && step_up(walk, without(motion, walk->up)))
            return;
        normal = rw_vec3_normalized(without(normal, walk->up));
        meet_wall(walk, normal);
        motion = without(without(motion, walk->up), normal);
        if (rw_vec3_dot(motion, wanted) <= 0)
            return;
    }
}

/* True if it lands. */
static bool rise_or_fall(walker *walk, double distance) {
    rw_vec3 motion = rw_vec3_times(walk->up, distance);
    rw_vec3 start = walk->position;
    for (int slide = 0; slide < MOST_SLIDES && advance(walk, &motion); slide++) {
        if (distance < 0 && is_floor(walk, &walk->hit))
            return true;
        if (distance > 0 && rw_vec3_dot(walk->hit.normal, walk->up) < -0.7) {
            walk->actor->body.velocity.linear =
                without(walk->actor->body.velocity.linear, walk->up);
            return false;
        }
        motion = without(motion, walk->hit.normal);
    }
    /* Wedged between steep sides, it stands. */
    return distance < 0 && walk->has_hit &&
           rw_vec3_dot(rw_vec3_subtract(start, walk->position), walk->up) < -0.01 * distance;
}

static bool stand_on_ground(walker *walk, double reach) {
    walker trial = *walk;
    rw_vec3 fall = rw_vec3_times(walk->up, -reach);
    if (!advance(&trial, &fall) || !is_floor(&trial, &trial.hit))
        return false;
    *walk = trial;
    return true;
}

/* Whether a one-way platform has come up past the feet within this tick. */
static bool has_overtaken(const rw_hit *hit) {
    const rw_actor *platform = actor_of(hit);
    if (!platform->mover_index || !is_top_of_platform(hit))
        return false;
    rw_vec3 before =
        rw_pose_point(&platform->last_pose, rw_pose_inverse_point(&platform->pose, hit->point));
    double rise = rw_vec3_dot(rw_vec3_subtract(hit->point, before), hit->normal);
    return rise > 0 && hit->depth <= rise;
}

/* A dynamic body gives way by itself, unless it is underfoot. */
static bool displaces(const walker *walk, const rw_hit *hit) {
    if (hit->one_way)
        return has_overtaken(hit);
    return actor_of(hit)->body.kind != RW_BODY_DYNAMIC || is_walkable(walk, hit->normal);
}

static void keep_deepest(void *context, const rw_hit *hit) {
    walker *walk = context;
    if (!displaces(walk, hit) || (walk->has_hit && hit->depth <= walk->hit.depth))
        return;
    walk->hit = *hit;
    walk->has_hit = true;
}

static void push_out(walker *walk) {
    for (int round = 0; round < MOST_SLIDES; round++) {
        rw_probe probe = probe_of(walk, keep_deepest);
        walk->simulation->backend->overlap(walk->simulation->library, &probe, skin / 4);
        if (!walk->has_hit)
            return;
        rw_vec3 normal = walk->hit.normal;
        double distance = walk->hit.depth + skin;
        /* Straight up from a floor, or it would creep down every slope. */
        if (is_walkable(walk, normal))
            walk->position =
                add_times(walk->position, walk->up, distance / rw_vec3_dot(normal, walk->up));
        else
            walk->position = add_times(walk->position, normal, distance);
    }
}

static void ride(walker *walk) {
    const rw_actor *ground = rw_actor_of(walk->simulation, walk->actor->ground);
    if (!ground || !ground->mover_index || rw_pose_equal(&ground->last_pose, &ground->pose))
        return;
    rw_vec3 feet = add_times(walk->position, walk->up, -walk->actor->reach_down);
    rw_vec3 motion = rw_vec3_subtract(
        rw_pose_point(&ground->pose, rw_pose_inverse_point(&ground->last_pose, feet)), feet);
    walk->ignored = ground;
    for (int slide = 0; slide < MOST_SLIDES && advance(walk, &motion); slide++)
        motion = without(motion, walk->hit.normal);
    walk->ignored = NULL;
}

/* Without gravity, as in a game seen from above, nothing is a floor and every side is a wall. */
static void glide(walker *walk, double seconds) {
    rw_vec3 wanted = rw_vec3_times(walk->actor->body.velocity.linear, seconds);
    rw_vec3 motion = wanted;
    push_out(walk);
    for (int slide = 0; slide < MOST_SLIDES && advance(walk, &motion); slide++) {
        meet_wall(walk, walk->hit.normal);
        motion = without(motion, walk->hit.normal);
        if (rw_vec3_dot(motion, wanted) <= 0)
            return;
    }
}

static void note_touch(void *context, const rw_hit *hit) {
    const walker *walk = context;
    if (!hit->one_way || rw_node_equal(actor_of(hit)->node, walk->actor->ground))
        rw_contacts_note(walk->simulation, walk->actor, hit, false);
}

static void travel(walker *walk, double seconds) {
    rw_actor *actor = walk->actor;
    rw_body *body = &actor->body;
    bool was_grounded = !rw_node_is_null(actor->ground);
    double rise = rw_vec3_dot(body->velocity.linear, walk->up) * seconds;
    rw_vec3 across = rw_vec3_times(without(body->velocity.linear, walk->up), seconds);
    if (!walk->is_rehearsal)
        ride(walk);
    push_out(walk);
    walk_along(walk, across, was_grounded && rise <= 0);
    double reach =
        body->has_gravity && was_grounded ? body->step_height + rw_vec3_length(across) : 0;
    body->is_grounded = (rise <= 0 && was_grounded && stand_on_ground(walk, reach + 2 * skin)) ||
                        rise_or_fall(walk, rise) || (rise <= 0 && stand_on_ground(walk, skin));
    actor->ground = body->is_grounded ? actor_of(&walk->hit)->node : (rw_node){0};
    if (body->is_grounded)
        body->velocity.linear = without(body->velocity.linear, walk->up);
}

rw_vec3 rw_simulation_gravity(const rw_simulation *simulation) {
    rw_vec3 gravity = rw_engine_project(simulation->engine)->gravity;
    gravity.z = simulation->backend->is_flat ? 0 : gravity.z;
    return gravity;
}

static void stride(walker *walk, double seconds) {
    rw_actor *actor = walk->actor;
    rw_body *body = &actor->body;
    rw_vec3 gravity = rw_simulation_gravity(walk->simulation);
    if (body->has_gravity)
        body->velocity.linear = add_times(body->velocity.linear, gravity, seconds);
    body->velocity.linear.x *= !(actor->locks & 1);
    body->velocity.linear.y *= !(actor->locks & 2);
    body->velocity.linear.z *= !(actor->locks & 4);
    walk->position = actor->pose.position;
    walk->up = rw_vec3_normalized(rw_vec3_times(gravity, -1));
    walk->floor_cosine = cos((body->max_slope + 0.01) * RW_DEGREE);
    if (!actor->main)
        walk->position = add_times(walk->position, body->velocity.linear, seconds);
    else if (rw_vec3_length(walk->up) > 0)
        travel(walk, seconds);
    else
        glide(walk, seconds);
}

void rw_character_rehearse(rw_simulation *simulation, rw_actor *actor, double seconds) {
    walker walk = {.simulation = simulation, .actor = actor, .is_rehearsal = true};
    stride(&walk, seconds);
    actor->pose.position = walk.position;
}

void rw_character_move(rw_simulation *simulation, rw_actor *actor, double seconds) {
    walker walk = {.simulation = simulation, .actor = actor};
    stride(&walk, seconds);
    actor->sets_across = false;
    actor->sets_rise = false;
    if (!actor->main) {
        actor->pose.position = walk.position;
        return;
    }
    rw_probe probe = probe_of(&walk, note_touch);
    simulation->backend->overlap(simulation->library, &probe, 3 * skin);
    if (rw_vec3_length(rw_vec3_subtract(walk.position, actor->pose.position)) < 1e-7)
        return;
    actor->pose.position = walk.position;
    simulation->backend->place(simulation->library, actor->main->object, &actor->pose);
}
