/* Kinematic bodies, and the colliders that the game moves within them.
 *
 * The game sets a target. One that it sets once a frame holds for the end of that frame, and each
 * tick goes its share of the way: so a steady movement has the same speed in every tick, at any
 * frame rate. Until the ticks have caught up, queries find the body at its target. */
#include "modules/physics/state.h"

static const double longest_lag = 1.0 / 15;
static const double lag_fading = 0.02; /* in seconds a second */

/* The game time up to which the ticks have come, with the one in hand. */
static double ticked_time(const rw_time *time) {
    return time->now - time->unticked;
}

/* What is set after a frame's ticks is met by those of the next, so it is due a frame later. Frames
 * differ, and the speed must not: so that is the length of the longest that there has been lately.
 * It does not shrink in slow motion, which may end at any time. */
static double late_lag(rw_simulation *simulation, const rw_time *time) {
    double faded = simulation->late_lag - lag_fading * (time->now - simulation->late_lag_at);
    simulation->late_lag = fmax(fmin(faded, longest_lag), fmax(time->dt, time->real_dt));
    simulation->late_lag_at = time->now;
    return simulation->late_lag;
}

static void aim(rw_simulation *simulation, rw_track *track, const rw_pose *target) {
    const rw_time *time = rw_engine_time(simulation->engine);
    rw_frame_stage stage = rw_engine_stage(simulation->engine);
    track->target = *target;
    track->due = stage == RW_STAGE_TICK ? -INFINITY : time->now;
    if (stage == RW_STAGE_AFTER_TICKS)
        track->due += late_lag(simulation, time);
}

static void advance(const rw_simulation *simulation, rw_track *track, double seconds) {
    double beyond = track->due - ticked_time(rw_engine_time(simulation->engine));
    double share = beyond > 1e-5 * seconds ? seconds / (seconds + beyond) : 1;
    track->previous = track->pose;
    track->pose = rw_pose_blend(&track->pose, &track->target, share);
}

static bool is_steered(const rw_sim_shape *shape) {
    return shape->object && !shape->def.is_sensor;
}

void rw_kinematic_preview_shape(rw_simulation *simulation, const rw_sim_shape *shape) {
    if (!is_steered(shape))
        return;
    rw_pose pose = rw_pose_compose(&shape->def.body->track.target, &shape->slide.target);
    simulation->backend->preview(simulation->library, shape->object, &pose);
}

static void preview(rw_simulation *simulation, rw_sim_body *body) {
    body->is_previewed = true;
    simulation->backend->preview(simulation->library, body->object, &body->track.target);
    for (const rw_sim_shape *shape = body->shapes; shape; shape = shape->next)
        rw_kinematic_preview_shape(simulation, shape);
}

void rw_kinematic_retarget(rw_simulation *simulation, rw_sim_body *body, const rw_pose *target) {
    if (rw_pose_equal(target, &body->track.target))
        return;
    aim(simulation, &body->track, target);
    body->is_moved_by_frames = rw_engine_stage(simulation->engine) != RW_STAGE_TICK;
    if (!simulation->is_stepping)
        preview(simulation, body);
}

void rw_kinematic_slide(rw_simulation *simulation, rw_sim_shape *shape, const rw_pose *offset) {
    aim(simulation, &shape->slide, offset);
    if (!shape->is_sliding)
        shape->is_sliding = rw_simulation_check(
            simulation, rw_array_push(simulation->allocator, &simulation->sliding, shape));
    if (!simulation->is_stepping)
        rw_kinematic_preview_shape(simulation, shape);
}

static void steer_shape(rw_simulation *simulation, rw_sim_shape *shape, double seconds) {
    rw_pose from = rw_shape_previous_pose(simulation, shape);
    rw_pose to = rw_shape_pose(shape);
    rw_simulation_pass_through(simulation, shape->object, shape->def.body->carrier);
    simulation->backend->steer(simulation->library, shape->object, &from, &to, seconds);
}

static bool must_be_steered(const rw_sim_body *body) {
    return body->is_previewed || !rw_pose_equal(&body->track.previous, &body->track.pose);
}

static void steer_body(rw_simulation *simulation, rw_sim_body *body, double seconds) {
    const rw_track *track = &body->track;
    simulation->backend->steer(simulation->library, body->object, &track->previous, &track->pose,
                               seconds);
    for (rw_sim_shape *shape = body->shapes; shape; shape = shape->next) {
        if (is_steered(shape) && !shape->is_sliding)
            steer_shape(simulation, shape, seconds);
    }
    body->is_previewed = false;
}

static void advance_body(const rw_simulation *simulation, rw_sim_body *body, double seconds) {
    rw_track *track = &body->track;
    advance(simulation, track, seconds);
    rw_vec3 motion = rw_vec3_subtract(track->pose.position, track->previous.position);
    body->velocity.linear = rw_vec3_times(motion, 1 / seconds);
    body->velocity.angular =
        rw_quat_equal(track->previous.rotation, track->pose.rotation)
            ? (rw_vec3){0, 0, 0}
            : rw_vec3_times(rw_turn_between(track->previous.rotation, track->pose.rotation),
                            1 / seconds);
}

/* The list may hold the memory of a shape that has gone, or that is another's by now. */
static bool can_slide(const rw_sim_shape *shape) {
    return shape->is_live && shape->def.body && is_steered(shape);
}

void rw_kinematics_steer(rw_simulation *simulation, double seconds) {
    for (uint32_t i = 0; i < simulation->movers.count; i++) {
        rw_sim_body *body = simulation->movers.items[i];
        if (body->kind != RW_BODY_KINEMATIC)
            continue;
        advance_body(simulation, body, seconds);
        if (must_be_steered(body))
            steer_body(simulation, body, seconds);
    }
    for (uint32_t i = 0; i < simulation->sliding.count; i++) {
        rw_sim_shape *shape = simulation->sliding.items[i];
        if (!can_slide(shape))
            continue;
        advance(simulation, &shape->slide, seconds);
        shape->slid_in = simulation->tick;
        steer_shape(simulation, shape, seconds);
        rw_sensors_note(simulation, shape);
    }
}

void rw_kinematics_preview(rw_simulation *simulation) {
    for (uint32_t i = 0; i < simulation->movers.count; i++) {
        rw_sim_body *body = simulation->movers.items[i];
        if (body->kind == RW_BODY_KINEMATIC &&
            !rw_pose_equal(&body->track.pose, &body->track.target))
            preview(simulation, body);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->sliding.count; i++) {
        rw_sim_shape *shape = simulation->sliding.items[i];
        shape->is_sliding =
            can_slide(shape) && !rw_pose_equal(&shape->slide.pose, &shape->slide.target);
        if (!shape->is_sliding)
            continue;
        rw_kinematic_preview_shape(simulation, shape);
        simulation->sliding.items[kept++] = shape;
    }
    simulation->sliding.count = kept;
}
