/* Keeps fast dynamic bodies from passing through things, for a library that does not. */
#include "modules/physics/state.h"

/* A fast body is stopped when this share of its core has still room, so the rest is a contact. */
static const double core_share = 0.8;
/* A dynamic body is an obstacle to one that is this many times as fast. */
static const double least_speed_ratio = 10;

typedef struct obstacle_search {
    const rw_simulation *simulation;
    const rw_sim_body *body;
    double radius;
    rw_vec3 motion;
    double fraction;
    rw_vec3 normal;
} obstacle_search;

static bool is_obstacle(void *context, void *user) {
    const obstacle_search *search = context;
    const rw_sim_shape *other = user;
    const rw_sim_body *body = search->body;
    if (rw_shape_is_dynamic(other) &&
        rw_vec3_length(other->def.body->velocity.linear) * least_speed_ratio >=
            rw_vec3_length(body->velocity.linear))
        return false;
    bool is_rider = other->def.body && rw_node_equal(other->def.body->ground, body->node);
    return !other->def.is_sensor && !is_rider && !rw_shape_is_carried_by(other, body) &&
           rw_layers_meet(search->simulation, body->layer, other->def.layer);
}

static void note_obstacle(void *context, const rw_hit *hit) {
    obstacle_search *search = context;
    if (rw_vec3_dot(hit->normal, search->motion) < -0.5 * search->radius)
        search->fraction = fmin(search->fraction, hit->fraction);
}

static void note_crossing(void *context, const rw_hit *hit) {
    obstacle_search *search = context;
    if (hit->fraction < search->fraction) {
        search->fraction = hit->fraction;
        search->normal = hit->normal;
    }
}

static void search_along(obstacle_search *search, rw_vec3 start, double radius,
                         void (*found)(void *, const rw_hit *)) {
    rw_probe probe = {.radius = radius,
                      .pose = {start, {0, 0, 0, 1}},
                      .accepts = is_obstacle,
                      .found = found,
                      .context = search};
    search->fraction = 1;
    search->simulation->backend->sweep(search->simulation->library, &probe, search->motion);
    search->motion = rw_vec3_times(search->motion, search->fraction);
}

/* It keeps its velocity, so that the next step sees the blow, and bounces it. */
void rw_body_stop_if_tunnelling(rw_simulation *simulation, rw_sim_body *body) {
    rw_track *track = &body->track;
    if (!body->core || rw_vec3_equal(track->pose.position, track->previous.position))
        return;
    double thinnest = rw_shape_thinnest(simulation, body->core);
    rw_vec3 core = rw_pose_point(&body->core->def.offset, body->core->def.solid.middle);
    rw_vec3 start = rw_pose_point(&track->previous, core);
    rw_vec3 motion = rw_vec3_subtract(rw_pose_point(&track->pose, core), start);
    if (rw_vec3_length(motion) <= 0.5 * thinnest)
        return;
    obstacle_search search = {simulation, body, thinnest * core_share, motion, 1, {0, 0, 0}};
    search_along(&search, start, search.radius, note_obstacle);
    /* A sweep can miss a glancing blow, or a surface that it starts in. A ray cannot, and while the
     * core stays on this side of a surface, contacts push the body back out. */
    search_along(&search, start, 0, note_crossing);
    rw_vec3 allowed = rw_vec3_add_times(search.motion, search.normal, search.radius);
    rw_vec3 excess = rw_vec3_subtract(motion, allowed);
    if (rw_vec3_length(excess) == 0)
        return;
    track->pose.position = rw_vec3_subtract(track->pose.position, excess);
    simulation->backend->place(simulation->library, body->object, &track->pose);
}
