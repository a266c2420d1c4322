/* One tick. */
#include "simulation/state.h"

/* A fast body is stopped when this share of it has still room, so the rest is a contact. */
static const double core_share = 0.8;

typedef struct obstacle_search {
    const rw_simulation *simulation;
    const rw_limb *limb;
    rw_vec3 motion;
    double fraction;
    rw_vec3 normal;
} obstacle_search;

static bool is_obstacle(void *context, void *user) {
    const obstacle_search *search = context;
    const rw_limb *other = user;
    return !other->is_sensor && other->actor != search->limb->actor &&
           other->actor->body.kind != RW_BODY_DYNAMIC &&
           rw_layers_meet(search->simulation, search->limb->layer, other->layer);
}

static void note_obstacle(void *context, const rw_hit *hit) {
    obstacle_search *search = context;
    if (rw_vec3_dot(hit->normal, search->motion) < -0.5 * core_share * search->limb->thinnest)
        search->fraction = fmin(search->fraction, hit->fraction);
}

static void note_crossing(void *context, const rw_hit *hit) {
    obstacle_search *search = context;
    if (hit->fraction < search->fraction) {
        search->fraction = hit->fraction;
        search->normal = hit->normal;
    }
}

/* A sweep can miss a glancing blow, or a surface that it starts in. A ray cannot, and while the
 * core stays on this side of a surface, contacts push the body back out. */
static rw_vec3 kept_outside(const rw_simulation *simulation, const rw_limb *limb, rw_vec3 start,
                            rw_vec3 motion) {
    obstacle_search search = {simulation, limb, motion, 1, {0, 0, 0}};
    rw_probe ray = {.pose = {start, {0, 0, 0, 1}},
                    .accepts = is_obstacle,
                    .found = note_crossing,
                    .context = &search};
    simulation->backend->sweep(simulation->library, &ray, motion);
    return rw_vec3_add(rw_vec3_times(motion, search.fraction),
                       rw_vec3_times(search.normal, core_share * limb->thinnest));
}

/* It keeps its velocity, so that the next step sees the blow, and bounces it. */
static void stop_if_tunnelling(rw_simulation *simulation, rw_actor *actor) {
    rw_vec3 start = rw_pose_point(&actor->last_pose, actor->core);
    rw_vec3 motion = rw_vec3_subtract(rw_pose_point(&actor->pose, actor->core), start);
    if (rw_vec3_length(motion) <= 0.5 * actor->main->thinnest)
        return;
    obstacle_search search = {simulation, actor->main, motion, 1, {0, 0, 0}};
    rw_probe probe = {.radius = actor->main->thinnest * core_share,
                      .pose = {start, {0, 0, 0, 1}},
                      .accepts = is_obstacle,
                      .found = note_obstacle,
                      .context = &search};
    simulation->backend->sweep(simulation->library, &probe, motion);
    rw_vec3 allowed =
        kept_outside(simulation, actor->main, start, rw_vec3_times(motion, search.fraction));
    rw_vec3 excess = rw_vec3_subtract(motion, allowed);
    if (rw_vec3_length(excess) == 0)
        return;
    actor->pose.position = rw_vec3_subtract(actor->pose.position, excess);
    simulation->backend->place(simulation->library, actor->main->object, &actor->pose);
}

static rw_vec3 within_limit(rw_vec3 velocity) {
    double fastest = fmax(fabs(velocity.x), fmax(fabs(velocity.y), fabs(velocity.z)));
    return fastest > RW_FASTEST_BODY ? rw_vec3_times(velocity, 0.5 * RW_FASTEST_BODY / fastest)
                                     : velocity;
}

static void read_dynamic(rw_simulation *simulation, rw_actor *actor) {
    const rw_backend *backend = simulation->backend;
    rw_pose pose;
    rw_velocity velocity;
    if (!backend->read(actor->main->object, &pose, &velocity) && !actor->has_moved) {
        actor->body.velocity = (rw_velocity){0};
        return;
    }
    if (!rw_vec3_is_finite(pose.position) || !rw_vec3_is_finite(velocity.linear) ||
        !rw_vec3_is_finite(velocity.angular) || !isfinite(pose.rotation.w)) {
        actor->body.velocity = (rw_velocity){0};
        rw_actors_outdate(simulation, actor->node);
        return;
    }
    actor->pose = pose;
    actor->body.velocity =
        (rw_velocity){within_limit(velocity.linear), within_limit(velocity.angular)};
    if (!backend->stops_fast_objects)
        stop_if_tunnelling(simulation, actor);
}

static void begin(rw_simulation *simulation, rw_actor *actor, double seconds) {
    actor->last_pose = actor->pose;
    actor->drawn_from = actor->pose;
    if (actor->body.kind != RW_BODY_KINEMATIC)
        return;
    rw_vec3 motion = rw_vec3_subtract(actor->target.position, actor->pose.position);
    actor->body.velocity.linear = within_limit(rw_vec3_times(motion, 1 / seconds));
    if (actor->main && !rw_pose_equal(&actor->target, &actor->pose))
        simulation->backend->steer(simulation->library, actor->main->object, &actor->target,
                                   seconds);
    actor->pose = actor->target;
}

void rw_simulation_step(rw_simulation *simulation, double seconds) {
    rw_simulation_sync(simulation);
    if (!simulation->library)
        return;
    rw_actor *const *movers = simulation->movers.items;
    uint32_t count = simulation->movers.count;
    for (uint32_t i = 0; i < count; i++)
        begin(simulation, movers[i], seconds);
    simulation->backend->step(simulation->library, seconds);
    for (uint32_t i = 0; i < count; i++) {
        if (movers[i]->body.kind == RW_BODY_DYNAMIC && movers[i]->main)
            read_dynamic(simulation, movers[i]);
    }
    /* Characters come last, and so meet everything else where it has ended up. */
    for (uint32_t i = 0; i < count; i++) {
        rw_actor *actor = movers[i];
        if (actor->body.kind == RW_BODY_CHARACTER)
            rw_character_move(simulation, actor, seconds);
        actor->has_moved = !rw_pose_equal(&actor->pose, &actor->last_pose);
        if (actor->has_moved)
            rw_actor_place_sensors(simulation, actor, false);
    }
    rw_poses_write(simulation);
    rw_contacts_update(simulation);
}
