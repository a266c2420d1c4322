/* One tick. */
#include "modules/physics/state.h"

/* The libraries put to sleep what has been slow for half a second or more. What goes on at its
 * speed for nearly that long is not at rest, however slow it is: unless friction holds it, and it
 * only creeps by a solver's errors, as the top of a stack does. */
static const double longest_coast = 0.4;
static const double resting_speed = 1e-4;
static const double coasting_loss = 0.5; /* the share of its speed that it may lose in a second */

static rw_vec3 within_limit(rw_vec3 velocity) {
    double fastest = fmax(fabs(velocity.x), fmax(fabs(velocity.y), fabs(velocity.z)));
    return fastest > RW_FASTEST_BODY ? rw_vec3_times(velocity, 0.5 * RW_FASTEST_BODY / fastest)
                                     : velocity;
}

static double dot_of(const rw_velocity *first, const rw_velocity *second) {
    return rw_vec3_dot(first->linear, second->linear) +
           rw_vec3_dot(first->angular, second->angular);
}

static void keep_awake_if_coasting(const rw_simulation *simulation, rw_sim_body *body,
                                   const rw_velocity *velocity, double seconds) {
    bool is_held = body->gripped_in + 1 == simulation->tick && body->has_gravity &&
                   rw_vec3_length(rw_simulation_gravity(simulation)) > 0;
    bool coasts = !is_held && dot_of(velocity, velocity) > resting_speed * resting_speed &&
                  dot_of(velocity, &body->velocity) >=
                      dot_of(&body->velocity, &body->velocity) * (1 - coasting_loss * seconds);
    body->coasting = coasts ? body->coasting + seconds : 0;
    if (body->coasting < longest_coast)
        return;
    body->coasting = 0;
    simulation->backend->wake(body->object);
}

static double share_of_fall(const rw_simulation *simulation, rw_vec3 gain, double seconds) {
    rw_vec3 gravity = rw_simulation_gravity(simulation);
    return rw_clamp(rw_vec3_dot(gain, gravity) / (rw_vec3_dot(gravity, gravity) * seconds), 0, 1);
}

static void read_dynamic(rw_simulation *simulation, rw_sim_body *body, double seconds) {
    const rw_backend *backend = simulation->backend;
    rw_pose pose;
    rw_velocity velocity;
    if (!backend->read(body->object, &pose, &velocity) && !body->has_moved) {
        body->velocity = (rw_velocity){0};
        return;
    }
    if (!rw_vec3_is_finite(pose.position) || !rw_vec3_is_finite(velocity.linear) ||
        !rw_vec3_is_finite(velocity.angular) || !isfinite(pose.rotation.w)) {
        body->velocity = (rw_velocity){0};
        backend->place(simulation->library, body->object, &body->track.pose);
        backend->set_velocity(body->object, &body->velocity);
        return;
    }
    keep_awake_if_coasting(simulation, body, &velocity, seconds);
    if (body->load.mass > 0)
        body->fall_share = share_of_fall(
            simulation, rw_vec3_subtract(velocity.linear, body->velocity.linear), seconds);
    body->track.pose = pose;
    body->velocity = velocity;
}

void rw_simulation_pass_through(rw_simulation *simulation, rw_object *object, rw_node node) {
    const rw_sim_body *other = rw_sim_body_of(simulation, node);
    simulation->backend->pass_through(object, other ? other->object : NULL);
}

static void begin(rw_simulation *simulation, rw_sim_body *body) {
    body->track.previous = body->track.pose;
    body->drawn_from = body->track.pose;
    if (body->kind == RW_BODY_DYNAMIC)
        rw_body_spend_forces(simulation, body);
    else
        rw_simulation_pass_through(simulation, body->object,
                                   body->kind == RW_BODY_CHARACTER ? body->ground : body->carrier);
    body->is_pushed = false;
}

static void finish(rw_simulation *simulation, rw_sim_body *body) {
    rw_track *track = &body->track;
    body->velocity =
        (rw_velocity){within_limit(body->velocity.linear), within_limit(body->velocity.angular)};
    body->has_moved = !rw_pose_equal(&track->pose, &track->previous);
    if (body->kind != RW_BODY_KINEMATIC)
        track->target = track->pose;
    if (!body->has_moved || simulation->sensor_count == 0)
        return;
    for (rw_sim_shape *shape = body->shapes; shape; shape = shape->next) {
        if (shape->def.is_sensor)
            rw_shape_follow(simulation, shape);
        else
            rw_sensors_note(simulation, shape);
    }
}

static void report_width(rw_simulation *simulation, const rw_sim_shape *stray) {
    if (!stray || simulation->has_reported_width)
        return;
    simulation->has_reported_width = true;
    rw_report(rw_engine_diagnostics(simulation->engine), RW_WARNING, (rw_location){0},
              "the 2D world is too wide for floats: node '%s' is awake more than 8 km from most "
              "other dynamic bodies, so its contacts are coarse. Deactivate what is far from the "
              "player",
              rw_node_name(simulation->world, stray->def.owner));
}

void rw_simulation_step(rw_simulation *simulation, double seconds) {
    simulation->is_stepping = true;
    rw_simulation_sync(simulation);
    simulation->is_stepping = false;
    if (!simulation->library)
        return;
    simulation->tick++;
    rw_sim_body *const *movers = simulation->movers.items;
    uint32_t count = simulation->movers.count;
    for (uint32_t i = 0; i < count; i++)
        begin(simulation, movers[i]);
    rw_kinematics_steer(simulation, seconds);
    report_width(simulation,
                 simulation->backend->step(simulation->library, seconds, simulation->is_strained));
    for (uint32_t i = 0; i < count; i++) {
        if (movers[i]->kind == RW_BODY_DYNAMIC)
            read_dynamic(simulation, movers[i], seconds);
    }
    for (uint32_t i = 0; i < count && !simulation->backend->stops_fast_objects; i++) {
        if (movers[i]->kind == RW_BODY_DYNAMIC)
            rw_body_stop_if_tunnelling(simulation, movers[i]);
    }
    /* Characters come last, and so meet everything else where it has ended up. */
    for (uint32_t i = 0; i < count; i++) {
        if (movers[i]->kind == RW_BODY_CHARACTER)
            rw_character_move(simulation, movers[i], seconds);
        if (movers[i]->time_to_land > 0) {
            movers[i]->time_to_land -= seconds;
            rw_character_note_ground(simulation, movers[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        finish(simulation, movers[i]);
    rw_nodes_write(simulation);
    rw_touches_gather(simulation);
    rw_bracing_update(simulation, seconds);
    rw_touches_update(simulation);
    rw_kinematics_preview(simulation);
}
