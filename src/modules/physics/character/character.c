/* Moves a character by sweeping its own shapes: it is carried, pushed out, walked, dropped and
 * stood on the ground, in that order. */
#include "modules/physics/character/character.h"

static const double jitter_speed = 0.1;

static void slide(rw_mover *mover, rw_vec3 motion) {
    for (int round = 0; round < RW_MOST_SLIDES && rw_mover_advance(mover, &motion); round++)
        motion = rw_vec3_without(motion, mover->hit.normal);
}

/* What it stands on it cannot push, or it could drive a cart from the inside. */
static bool has_hit_loose_body(const rw_mover *mover) {
    const rw_sim_shape *shape = rw_shape_hit(&mover->hit);
    return rw_shape_is_dynamic(shape) && !rw_node_equal(shape->def.owner, mover->body->ground);
}

static void meet_wall(const rw_mover *mover, rw_vec3 normal) {
    rw_vec3 *velocity = &mover->body->velocity.linear;
    double speed = -rw_vec3_dot(*velocity, normal);
    double kept = has_hit_loose_body(mover) ? rw_mover_push(mover, normal) : 0;
    if (speed > kept)
        *velocity = rw_vec3_add_times(*velocity, normal, speed - kept);
}

/* Up, along and down again, leaving what remains in `motion`. False, with nothing changed, unless
 * that ends on a floor that is low enough. */
static bool step_up(rw_mover *mover, rw_vec3 *motion) {
    rw_mover trial = *mover;
    rw_vec3 rise = rw_vec3_times(mover->up, mover->body->step_height + RW_SKIN);
    rw_vec3 across = rw_vec3_without(*motion, mover->up);
    rw_mover_advance(&trial, &rise);
    rw_vec3 top = trial.position;
    rw_mover_advance(&trial, &across);
    if (rw_vec3_length(rw_vec3_subtract(trial.position, top)) < 1e-4)
        return false;
    rw_vec3 fall = rw_vec3_times(rw_vec3_subtract(mover->position, top), 1.01);
    if (rw_mover_advance(&trial, &fall) && !rw_mover_is_on_step(&trial, mover))
        return false;
    mover->position = trial.position;
    *motion = across;
    return true;
}

static void walk_along(rw_mover *mover, rw_vec3 motion, bool may_step) {
    rw_vec3 wanted = motion;
    for (int round = 0; round < RW_MOST_SLIDES && rw_mover_advance(mover, &motion); round++) {
        rw_vec3 normal = mover->hit.normal;
        if (rw_mover_can_walk_on(mover, normal)) {
            /* Up a slope it keeps its speed over the ground. */
            motion = rw_vec3_add_times(
                motion, mover->up, -rw_vec3_dot(motion, normal) / rw_vec3_dot(mover->up, normal));
            continue;
        }
        if (may_step && step_up(mover, &motion))
            continue;
        normal = rw_vec3_normalized(rw_vec3_without(normal, mover->up));
        meet_wall(mover, normal);
        motion = rw_vec3_without(rw_vec3_without(motion, mover->up), normal);
        if (rw_vec3_dot(motion, wanted) <= 0)
            return;
    }
}

/* True if it lands. */
static bool rise_or_fall(rw_mover *mover, double distance) {
    rw_vec3 *velocity = &mover->body->velocity.linear;
    rw_vec3 motion = rw_vec3_times(mover->up, distance);
    rw_vec3 start = mover->position;
    for (int round = 0; round < RW_MOST_SLIDES && rw_mover_advance(mover, &motion); round++) {
        if (distance < 0 && rw_mover_is_on_floor(mover))
            return true;
        if (has_hit_loose_body(mover))
            rw_mover_push(mover, mover->hit.normal);
        if (distance > 0 && rw_vec3_dot(mover->hit.normal, mover->up) < -0.7) {
            *velocity = rw_vec3_without(*velocity, mover->up);
            return false;
        }
        motion = rw_vec3_without(motion, mover->hit.normal);
    }
    /* Wedged between steep sides, it stands. */
    return distance < 0 && mover->has_hit &&
           rw_vec3_dot(rw_vec3_subtract(start, mover->position), mover->up) < -0.01 * distance;
}

static bool stand_on_ground(rw_mover *mover, double reach) {
    rw_mover trial = *mover;
    rw_vec3 fall = rw_vec3_times(mover->up, -reach);
    if (!rw_mover_advance(&trial, &fall) || !rw_mover_is_on_floor(&trial))
        return false;
    *mover = trial;
    return true;
}

/* How far a point that lies on a shape has come with that in this tick. */
static rw_vec3 carried_to(const rw_simulation *simulation, const rw_sim_shape *shape,
                          rw_vec3 point) {
    rw_pose before = rw_shape_previous_pose(simulation, shape);
    rw_pose now = rw_shape_pose(shape);
    return rw_vec3_subtract(point, rw_pose_point(&before, rw_pose_inverse_point(&now, point)));
}

/* Whether a one-way platform has come up past the feet within this tick. */
static bool has_overtaken(const rw_mover *mover, const rw_hit *hit) {
    const rw_sim_shape *platform = rw_shape_hit(hit);
    if (!platform->def.body || !hit->is_on_top)
        return false;
    double rise = rw_vec3_dot(carried_to(mover->simulation, platform, hit->point), hit->normal);
    return rise > 0 && hit->depth <= rise;
}

/* A dynamic body gives way by itself, unless it is underfoot. Nor can one that is being pushed, and
 * has come back out of a wall: jammed between the two, it would be squeezed along that. */
static bool displaces(const rw_mover *mover, const rw_hit *hit) {
    const rw_sim_shape *shape = rw_shape_hit(hit);
    if (hit->one_way)
        return has_overtaken(mover, hit);
    return !rw_shape_is_dynamic(shape) || rw_mover_can_walk_on(mover, hit->normal) ||
           rw_node_equal(shape->def.owner, mover->body->ground) ||
           (hit->depth > 0 && shape->def.body->shoved_in == mover->simulation->tick);
}

typedef struct intrusion {
    rw_mover mover; /* first, since it is the probe's context */
    const rw_sim_shape *enclosing[RW_MOST_ENCLOSING];
    int enclosing_count;
} intrusion;

static void keep_deepest(void *context, const rw_hit *hit) {
    intrusion *found = context;
    rw_mover *mover = &found->mover;
    if (hit->depth > RW_SKIN && found->enclosing_count < RW_MOST_ENCLOSING)
        found->enclosing[found->enclosing_count++] = rw_shape_hit(hit);
    if (!displaces(mover, hit) || (mover->has_hit && hit->depth <= mover->hit.depth))
        return;
    mover->hit = *hit;
    mover->has_hit = true;
}

/* It is swept out of what has come into it, so that nothing can press it into a wall. Where there
 * is no room, it stays at the wall and the intruder passes through. */
static void push_out(rw_mover *mover) {
    rw_vec3 start = mover->position;
    for (int round = 0; round < RW_MOST_SLIDES; round++) {
        intrusion found = {.mover = *mover};
        rw_mover *way_out = &found.mover;
        rw_mover_overlap(way_out, RW_SKIN / 4, keep_deepest);
        if (!way_out->has_hit)
            return;
        rw_vec3 normal = way_out->hit.normal;
        double distance = way_out->hit.depth + RW_SKIN;
        for (int i = 0; i < found.enclosing_count; i++)
            way_out->enclosing[way_out->enclosing_count++] = found.enclosing[i];
        /* Straight up from a floor, or it would creep down every slope. */
        slide(way_out, rw_mover_can_walk_on(mover, normal)
                           ? rw_vec3_times(mover->up, distance / rw_vec3_dot(normal, mover->up))
                           : rw_vec3_times(normal, distance));
        if (rw_vec3_equal(way_out->position, mover->position))
            break;
        mover->position = way_out->position;
    }
    rw_mover_escape(mover, start);
}

static void ride(rw_mover *mover) {
    const rw_simulation *simulation = mover->simulation;
    const rw_sim_body *ground = rw_sim_body_of(simulation, mover->body->ground);
    if (!ground || ground->kind == RW_BODY_STATIC)
        return;
    const rw_sim_shape *shape = rw_shape_of(simulation, mover->body->ground_collider);
    bool is_of_ground = shape && shape->def.body == ground;
    rw_pose before =
        is_of_ground ? rw_shape_previous_pose(simulation, shape) : ground->track.previous;
    rw_pose now = is_of_ground ? rw_shape_pose(shape) : ground->track.pose;
    if (rw_pose_equal(&before, &now))
        return;
    rw_vec3 feet = rw_vec3_add_times(mover->position, mover->up, -mover->reach_down);
    mover->ignored = ground;
    slide(mover, rw_vec3_subtract(rw_pose_point(&now, rw_pose_inverse_point(&before, feet)), feet));
    mover->ignored = NULL;
}

/* Without gravity, as in a game seen from above, nothing is a floor and every side is a wall. */
static void glide(rw_mover *mover, double seconds) {
    rw_vec3 wanted = rw_vec3_times(mover->body->velocity.linear, seconds);
    rw_vec3 motion = wanted;
    push_out(mover);
    for (int round = 0; round < RW_MOST_SLIDES && rw_mover_advance(mover, &motion); round++) {
        meet_wall(mover, mover->hit.normal);
        motion = rw_vec3_without(motion, mover->hit.normal);
        if (rw_vec3_dot(motion, wanted) <= 0)
            return;
    }
}

static void travel(rw_mover *mover, double seconds) {
    rw_sim_body *body = mover->body;
    bool was_grounded = !rw_node_is_null(body->ground);
    double rise = rw_vec3_dot(body->velocity.linear, mover->up) * seconds;
    rw_vec3 across = rw_vec3_times(rw_vec3_without(body->velocity.linear, mover->up), seconds);
    if (!mover->is_rehearsal)
        ride(mover);
    push_out(mover);
    walk_along(mover, across, was_grounded && rise <= 0);
    double reach =
        body->has_gravity && was_grounded ? body->step_height + rw_vec3_length(across) : 0;
    body->is_grounded =
        (rise <= 0 && was_grounded && stand_on_ground(mover, reach + 2 * RW_SKIN)) ||
        rise_or_fall(mover, rise) || (rise <= 0 && stand_on_ground(mover, RW_SKIN));
    body->ground = (rw_node){0};
    if (!body->is_grounded)
        return;
    const rw_sim_shape *ground = rw_shape_hit(&mover->hit);
    body->ground = ground->def.owner;
    body->ground_collider = ground->def.node;
    if (rw_shape_is_dynamic(ground))
        rw_mover_bear_down(mover, !was_grounded);
    body->velocity.linear = rw_vec3_without(body->velocity.linear, mover->up);
}

static void stride(rw_mover *mover, double seconds) {
    rw_sim_body *body = mover->body;
    rw_vec3 *velocity = &body->velocity.linear;
    rw_vec3 gravity = rw_simulation_gravity(mover->simulation);
    if (body->has_gravity)
        *velocity = rw_vec3_add_times(*velocity, gravity, seconds);
    velocity->x *= !(body->locks & 1);
    velocity->y *= !(body->locks & 2);
    velocity->z *= !(body->locks & 4);
    mover->position = body->track.pose.position;
    mover->up = rw_vec3_normalized(rw_vec3_times(gravity, -1));
    mover->floor_cosine = cos((body->max_slope + 0.01) * RW_DEGREE);
    mover->reach_down = rw_mover_reach_down(mover);
    if (mover->reach_down == -INFINITY) {
        mover->position = rw_vec3_add_times(mover->position, *velocity, seconds);
        body->is_grounded = false;
        body->ground = (rw_node){0};
    } else if (rw_vec3_length(mover->up) > 0) {
        travel(mover, seconds);
    } else {
        glide(mover, seconds);
    }
}

void rw_character_rehearse(rw_simulation *simulation, rw_sim_body *body, double seconds) {
    rw_mover mover = {.simulation = simulation, .body = body, .is_rehearsal = true};
    stride(&mover, seconds);
    body->track.pose.position = mover.position;
}

static void note_touch(void *context, const rw_hit *hit) {
    const rw_mover *mover = context;
    if (!hit->one_way || rw_node_equal(rw_shape_hit(hit)->def.owner, mover->body->ground))
        rw_touches_note(mover->simulation, mover->probed, hit);
}

static void note_ground(void *context, const rw_hit *hit) {
    const rw_mover *mover = context;
    if (!hit->one_way || hit->is_on_top)
        rw_touches_note(mover->simulation, mover->probed, hit);
}

void rw_character_note_ground(rw_simulation *simulation, rw_sim_body *body) {
    rw_mover mover = {
        .simulation = simulation, .body = body, .position = body->track.pose.position};
    rw_vec3 down = rw_vec3_normalized(rw_simulation_gravity(simulation));
    for (rw_sim_shape *shape = body->shapes; shape && rw_vec3_length(down) > 0;
         shape = shape->next) {
        rw_probe probe = rw_mover_probe(&mover, shape, note_ground);
        if (!shape->def.is_sensor)
            simulation->backend->sweep(simulation->library, &probe,
                                       rw_vec3_times(down, 2 * RW_SKIN));
    }
}

void rw_character_move(rw_simulation *simulation, rw_sim_body *body, double seconds) {
    rw_mover mover = {.simulation = simulation, .body = body};
    stride(&mover, seconds);
    body->sets_across = false;
    body->sets_rise = false;
    rw_mover_overlap(&mover, 3 * RW_SKIN, note_touch);
    double distance = rw_vec3_length(rw_vec3_subtract(mover.position, body->track.pose.position));
    if (distance < 1e-7)
        return;
    body->track.pose.position = mover.position;
    /* Carried by the jitter of what it stands on, it would keep that awake for ever. */
    const rw_sim_body *ground = rw_sim_body_of(simulation, body->ground);
    if (ground && ground->kind == RW_BODY_DYNAMIC && distance < jitter_speed * seconds)
        simulation->backend->preview(simulation->library, body->object, &body->track.pose);
    else
        simulation->backend->place(simulation->library, body->object, &body->track.pose);
}
