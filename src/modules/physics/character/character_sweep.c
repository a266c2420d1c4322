/* What a character runs into, and whether it can stand there. */
#include "modules/physics/character/character.h"

/* How far behind an edge its surface is looked for, and from how far above at most. */
static const double edge_width = 0.015;
static const double highest_look = 0.3;

enum {
    MOST_TREAD_SAMPLES = 64,
};

static double reach_along(const rw_sim_shape *shape, rw_vec3 direction) {
    const rw_solid *solid = &shape->def.solid;
    rw_pose pose = rw_shape_pose(shape);
    rw_vec3 along = rw_quat_rotate(rw_quat_inverse(pose.rotation), direction);
    rw_vec3 offset = rw_vec3_subtract(pose.position, shape->def.body->track.pose.position);
    double reach = rw_vec3_dot(offset, direction) + rw_vec3_dot(solid->middle, along);
    if (solid->radius > 0)
        return reach + solid->radius + fabs(along.y) * solid->half_length;
    return reach +
           rw_vec3_dot(solid->half_extents, (rw_vec3){fabs(along.x), fabs(along.y), fabs(along.z)});
}

double rw_mover_reach_down(const rw_mover *mover) {
    double reach = -INFINITY;
    for (const rw_sim_shape *shape = mover->body->shapes; shape; shape = shape->next) {
        if (!shape->def.is_sensor)
            reach = fmax(reach, reach_along(shape, rw_vec3_times(mover->up, -1)));
    }
    return reach;
}

static bool blocks(void *context, void *user) {
    const rw_mover *mover = context;
    const rw_sim_shape *other = user;
    if (other->def.is_sensor || other->def.body == mover->body ||
        rw_shape_is_carried_by(other, mover->body) ||
        (mover->ignored && other->def.body == mover->ignored))
        return false;
    for (int i = 0; i < mover->enclosing_count; i++) {
        if (mover->enclosing[i] == other)
            return false;
    }
    return rw_layers_meet(mover->simulation, mover->body->layer, other->def.layer);
}

static void keep_nearest(void *context, const rw_hit *hit) {
    rw_mover *mover = context;
    if (rw_vec3_dot(hit->normal, mover->motion) > -1e-9 ||
        (hit->one_way && (hit->depth > 0 || !hit->is_on_top)) ||
        (mover->has_hit && hit->fraction >= mover->hit.fraction))
        return;
    mover->hit = *hit;
    mover->hit_by = mover->probed;
    mover->has_hit = true;
}

rw_probe rw_mover_probe(rw_mover *mover, rw_sim_shape *shape,
                        void (*found)(void *, const rw_hit *)) {
    mover->probed = shape;
    return (rw_probe){.fixture = shape ? shape->fixture : NULL,
                      .pose = {mover->position, mover->body->track.pose.rotation},
                      .accepts = blocks,
                      .found = found,
                      .context = mover};
}

void rw_mover_overlap(rw_mover *mover, double margin, void (*found)(void *, const rw_hit *)) {
    mover->has_hit = false;
    for (rw_sim_shape *shape = mover->body->shapes; shape; shape = shape->next) {
        rw_probe probe = rw_mover_probe(mover, shape, found);
        if (!shape->def.is_sensor)
            mover->simulation->backend->overlap(mover->simulation->library, &probe, margin);
    }
}

bool rw_mover_advance(rw_mover *mover, rw_vec3 *motion) {
    double length = rw_vec3_length(*motion);
    mover->has_hit = false;
    if (length < 1e-9)
        return false;
    rw_vec3 direction = rw_vec3_times(*motion, 1 / length);
    mover->motion = rw_vec3_times(direction, length + RW_SKIN);
    for (rw_sim_shape *shape = mover->body->shapes; shape; shape = shape->next) {
        rw_probe probe = rw_mover_probe(mover, shape, keep_nearest);
        if (!shape->def.is_sensor)
            mover->simulation->backend->sweep(mover->simulation->library, &probe, mover->motion);
    }
    double travel = length;
    if (mover->has_hit) {
        double approach = fmax(-rw_vec3_dot(direction, mover->hit.normal), 0.2);
        travel = rw_clamp(mover->hit.fraction * (length + RW_SKIN) - RW_SKIN / approach, 0, length);
    }
    mover->position = rw_vec3_add_times(mover->position, direction, travel);
    *motion = rw_vec3_times(direction, length - travel);
    return mover->has_hit;
}

bool rw_mover_can_walk_on(const rw_mover *mover, rw_vec3 normal) {
    return rw_vec3_dot(normal, mover->up) >= mover->floor_cosine;
}

static double highest_step(const rw_mover *mover) {
    return mover->body->step_height + RW_SKIN / 4;
}

static bool is_within_a_step(const rw_mover *mover, rw_vec3 point) {
    double over_origin = rw_vec3_dot(rw_vec3_subtract(point, mover->position), mover->up);
    return over_origin + mover->reach_down <= highest_step(mover);
}

/* Moves `point` to the walkable surface that is first beneath it, within `above` and `below`. */
static bool find_tread(const rw_mover *mover, rw_vec3 *point, double above, double below) {
    rw_mover ray = *mover;
    ray.position = rw_vec3_add_times(*point, mover->up, above);
    ray.motion = rw_vec3_times(mover->up, -above - below);
    ray.has_hit = false;
    rw_probe probe = rw_mover_probe(&ray, NULL, keep_nearest);
    mover->simulation->backend->sweep(mover->simulation->library, &probe, ray.motion);
    if (!ray.has_hit || !rw_mover_can_walk_on(mover, ray.hit.normal))
        return false;
    *point = ray.hit.point;
    return true;
}

/* A round foot meets steep stairs well above its lowest point. That is still a step if treads lead
 * down from there toward the character, each within a step of the last. */
static bool leads_down_to_feet(const rw_mover *mover, rw_vec3 tread, rw_vec3 outward) {
    double distance = rw_vec3_dot(rw_vec3_subtract(mover->position, tread), outward);
    double spacing = fmax(2 * edge_width, distance / MOST_TREAD_SAMPLES);
    for (int left = (int)(distance / spacing); !is_within_a_step(mover, tread); left--) {
        if (left <= 0)
            return false;
        tread = rw_vec3_add_times(tread, outward, spacing);
        find_tread(mover, &tread, edge_width, highest_step(mover));
    }
    return true;
}

/* A round foot meets an edge at a slant, so a ray asks the surface just behind it. The ray starts
 * high enough to be above the steepest slope that gets here. */
static bool is_on_edge_of_step(const rw_mover *mover) {
    const rw_hit *hit = &mover->hit;
    rw_vec3 outward = rw_vec3_normalized(rw_vec3_without(hit->normal, mover->up));
    rw_vec3 tread = rw_vec3_add_times(hit->point, outward, -edge_width);
    double cosine = rw_vec3_dot(hit->normal, mover->up);
    return cosine > 1e-4 &&
           find_tread(mover, &tread, fmin(edge_width / cosine, highest_look), 2 * edge_width) &&
           leads_down_to_feet(mover, tread, outward);
}

bool rw_mover_is_on_floor(const rw_mover *mover) {
    return rw_mover_can_walk_on(mover, mover->hit.normal) || is_on_edge_of_step(mover);
}

/* Straight on a walkable surface, a hit may still be on the edge of something too high. */
bool rw_mover_is_on_step(const rw_mover *mover, const rw_mover *start) {
    rw_mover judge = *start;
    judge.hit = mover->hit;
    if (!rw_mover_can_walk_on(mover, mover->hit.normal))
        return is_on_edge_of_step(&judge);
    return is_within_a_step(start, mover->hit.point) || is_on_edge_of_step(&judge);
}
