/* Forces and impulses, and the weight of the characters that stand on a body. */
#include "core/base/maths.h"
#include "modules/physics/state.h"

static bool loads_differ(const rw_load *first, const rw_load *second) {
    return first->mass != second->mass ||
           rw_vec3_length(rw_vec3_subtract(first->moment, second->moment)) > 1e-3 * first->mass;
}

/* Its riders are added to the body's mass and inertia, rather than pushing it, so that a heavy one
 * cannot fling a light body faster than it falls itself. Their weight turns the body only as far
 * as something holds that up. */
static void bear_load(rw_simulation *simulation, rw_sim_body *body) {
    if (loads_differ(&body->load, &body->next_load)) {
        body->load = body->next_load;
        rw_mass_commit_load(simulation, body);
        simulation->backend->wake(body->object);
    }
    body->next_load = (rw_load){0};
    if (body->load.mass == 0) {
        body->fall_share = 0;
        return;
    }
    rw_vec3 gravity = rw_simulation_gravity(simulation);
    if (!body->has_gravity)
        body->force = rw_vec3_add_times(body->force, gravity, body->load.mass);
    body->torque = rw_vec3_add_times(body->torque, rw_vec3_cross(body->load.moment, gravity),
                                     1 - body->fall_share);
}

/* As a force, since a body that is pressed against a wall does not bounce from it. */
static void take_shove(const rw_simulation *simulation, rw_sim_body *body) {
    double mass = body->dynamics.mass + body->load.mass;
    double rate = (1 + fmax(body->borrowed, 0) / mass) / rw_engine_time(simulation->engine)->tick;
    rw_vec3 inertia = rw_vec3_add(body->dynamics.inertia, body->load.inertia);
    rw_quat turn = body->track.pose.rotation;
    rw_vec3 spin = rw_quat_rotate(rw_quat_inverse(turn), body->shove.angular);
    rw_vec3 momentum = {spin.x * inertia.x, spin.y * inertia.y, spin.z * inertia.z};
    body->force = rw_vec3_add_times(body->force, body->shove.linear, mass * rate);
    body->torque = rw_vec3_add_times(body->torque, rw_quat_rotate(turn, momentum), rate);
    body->shove = (rw_velocity){0};
    body->shoved_in = simulation->tick;
    body->is_pushed = true;
}

void rw_body_spend_forces(rw_simulation *simulation, rw_sim_body *body) {
    if (body->load.mass > 0 || body->next_load.mass > 0)
        bear_load(simulation, body);
    if (!rw_velocity_equal(body->shove, (rw_velocity){0}))
        take_shove(simulation, body);
    if (!body->is_pushed && body->load.mass == 0 && body->borrowed == 0)
        return;
    if (body->has_gravity && body->borrowed != 0)
        body->force =
            rw_vec3_add_times(body->force, rw_simulation_gravity(simulation), -body->borrowed);
    if (body->is_pushed)
        simulation->backend->wake(body->object);
    simulation->backend->apply_force(body->object, body->force, body->torque);
    body->force = (rw_vec3){0, 0, 0};
    body->torque = (rw_vec3){0, 0, 0};
}

/* For how many ticks a force counts that is applied now. One that is applied frame after frame
 * counts for the length of each, and a hold saves none up. */
static double ticks_of_force(const rw_simulation *simulation, rw_sim_body *body) {
    const rw_time *time = rw_engine_time(simulation->engine);
    bool is_held = time->paused || time->dt == 0;
    if (!is_held && rw_engine_stage(simulation->engine) == RW_STAGE_TICK)
        return 1;
    uint64_t frame = time->frame + 1;
    if (body->pushed_in != frame) {
        bool repeats = body->pushed_in > 0 && (is_held ? body->pushed_in + 1 == frame
                                                       : body->pushed_at + time->dt == time->now);
        body->frame_ticks = is_held   ? !repeats && !body->is_pushed
                            : repeats ? time->dt / time->tick
                                      : 1;
    }
    body->pushed_in = frame;
    body->pushed_at = time->now;
    return body->frame_ticks;
}

/* NULL if the node has no body, nor one that waits for the end of a query. */
static rw_simulation *simulation_with(const rw_engine *engine, rw_node node) {
    const rw_world *world = rw_engine_world(engine);
    if (!rw_node_is_valid(world, node))
        return NULL;
    bool is_deep = rw_node_get_latest(world, node, rw_engine_builtin(engine, RW_BUILTIN_BODY));
    rw_simulation *simulation =
        rw_simulation_of(engine, is_deep ? RW_BUILTIN_BODY : RW_BUILTIN_BODY2D);
    return simulation && rw_node_get_latest(world, node, simulation->body) ? simulation : NULL;
}

static rw_status refuse_node(rw_engine *engine, rw_node node) {
    const rw_world *world = rw_engine_world(engine);
    return rw_node_is_valid(world, node)
               ? rw_engine_fail(engine, RW_NOT_FOUND, "node '%s' has no body",
                                rw_node_name(world, node))
               : rw_engine_fail_dead(engine);
}

static rw_status refuse_speed(rw_engine *engine, rw_vec3 given) {
    if (!rw_vec3_is_finite(given))
        return rw_engine_fail(engine, RW_INVALID, "its numbers must be finite");
    return rw_engine_fail(engine, RW_INVALID, "that would make the body faster than %g m/s",
                          RW_FASTEST_BODY);
}

rw_vec3 rw_engine_gravity(const rw_engine *engine) {
    return rw_engine_project(engine)->gravity;
}

const rw_body *rw_body_of(const rw_engine *engine, rw_node node) {
    const rw_simulation *simulation = simulation_with(engine, node);
    return simulation ? rw_node_get(simulation->world, node, simulation->body) : NULL;
}

rw_status rw_body_set_velocity(rw_engine *engine, rw_node node, rw_vec3 velocity) {
    const rw_simulation *simulation = simulation_with(engine, node);
    if (!simulation)
        return refuse_node(engine, node);
    rw_body body = *(const rw_body *)rw_node_get_latest(simulation->world, node, simulation->body);
    body.velocity = velocity;
    body.velocity.z = simulation->backend->is_flat ? 0 : velocity.z;
    rw_status status = rw_node_set(simulation->world, node, simulation->body, &body);
    return status == RW_INVALID ? refuse_speed(engine, velocity) : status;
}

typedef struct waiting_push {
    rw_engine *engine;
    rw_vec3 amount, point;
    bool has_point, is_impulse;
} waiting_push;

static rw_deferred_function push_later;

/* `at` is NULL for the centre of mass. */
static rw_status push(rw_engine *engine, rw_node node, rw_vec3 amount, const rw_vec3 *at,
                      bool is_impulse) {
    rw_simulation *simulation = simulation_with(engine, node);
    if (!simulation)
        return refuse_node(engine, node);
    if (!rw_node_get(simulation->world, node, simulation->body)) {
        waiting_push later = {engine, amount, at ? *at : (rw_vec3){0}, at != NULL, is_impulse};
        return rw_vec3_is_finite(amount) && rw_vec3_is_finite(later.point)
                   ? rw_node_defer(simulation->world, node, push_later, &later, sizeof later)
                   : refuse_speed(engine, rw_vec3_add(amount, later.point));
    }
    rw_simulation_sync(simulation);
    rw_sim_body *body = rw_sim_body_of(simulation, node);
    amount.z = simulation->backend->is_flat ? 0 : amount.z;
    if (!body || (body->kind != RW_BODY_CHARACTER && body->kind != RW_BODY_DYNAMIC) ||
        rw_vec3_length(amount) == 0)
        return RW_OK;

    if (!is_impulse)
        amount = rw_vec3_times(amount, ticks_of_force(simulation, body));
    double seconds = is_impulse ? 1 : rw_engine_time(engine)->tick;
    rw_vec3 after = rw_vec3_add_times(body->velocity.linear, amount, seconds / rw_body_mass(body));
    rw_vec3 centre = rw_body_centre(body);
    rw_vec3 point = at ? *at : centre;
    rw_vec3 arm = rw_vec3_subtract(point, centre);
    if (!(rw_vec3_length(after) <= RW_FASTEST_BODY) || !(rw_vec3_length(arm) <= RW_LARGEST_SOLID))
        return refuse_speed(engine, rw_vec3_add(amount, point));

    body->is_pushed |= !is_impulse;
    if (body->kind == RW_BODY_CHARACTER) {
        body->velocity.linear = after;
    } else if (is_impulse) {
        body->velocity =
            rw_velocity_add(body->velocity, rw_body_response(simulation, body, amount, point));
        simulation->backend->set_velocity(body->object, &body->velocity);
    } else {
        body->force = rw_vec3_add(body->force, amount);
        body->torque = rw_vec3_add(body->torque, rw_vec3_cross(arm, amount));
    }
    rw_body_put_velocity((rw_body *)rw_body_of(engine, node), body->velocity);
    return RW_OK;
}

/* Its caller has gone, so a refusal is reported. */
static void push_later(rw_node node, void *data) {
    const waiting_push *later = data;
    if (push(later->engine, node, later->amount, later->has_point ? &later->point : NULL,
             later->is_impulse) == RW_INVALID)
        rw_report(rw_engine_diagnostics(later->engine), RW_ERROR, (rw_location){0}, "node '%s': %s",
                  rw_node_name(rw_engine_world(later->engine), node),
                  rw_engine_last_error(later->engine));
}

rw_status rw_body_apply_force(rw_engine *engine, rw_node node, rw_vec3 force, rw_vec3 point) {
    return push(engine, node, force, &point, false);
}

rw_status rw_body_apply_central_force(rw_engine *engine, rw_node node, rw_vec3 force) {
    return push(engine, node, force, NULL, false);
}

rw_status rw_body_apply_impulse(rw_engine *engine, rw_node node, rw_vec3 impulse, rw_vec3 point) {
    return push(engine, node, impulse, &point, true);
}

rw_status rw_body_apply_central_impulse(rw_engine *engine, rw_node node, rw_vec3 impulse) {
    return push(engine, node, impulse, NULL, true);
}
