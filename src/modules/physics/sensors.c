/* Overlaps with triggers. One is looked at again only when one of its two shapes has moved or
 * changed, so a trigger at rest costs nothing. */
#include "modules/physics/state.h"

enum {
    MOST_STEPS = 64,
};

void rw_sensors_note(rw_simulation *simulation, rw_sim_shape *shape) {
    if (!shape->needs_sensing && simulation->sensor_count > 0)
        shape->needs_sensing = rw_simulation_check(
            simulation, rw_array_push(simulation->allocator, &simulation->unsensed, shape));
}

typedef struct sensing {
    rw_simulation *simulation;
    rw_sim_shape *shape;
} sensing;

/* Two things that never move are no news to each other. */
static bool can_sense(void *context, void *user) {
    const sensing *sense = context;
    const rw_shape_def *own = &sense->shape->def;
    const rw_shape_def *other = &((const rw_sim_shape *)user)->def;
    return (own->is_sensor || other->is_sensor) && !rw_node_equal(own->owner, other->owner) &&
           (own->body || other->body) &&
           rw_layers_meet(sense->simulation, own->layer, other->layer);
}

static void note_overlap(void *context, const rw_hit *hit) {
    const sensing *sense = context;
    rw_simulation *simulation = sense->simulation;
    rw_contact overlap = {{sense->shape, hit->user}, hit->point, hit->normal};
    rw_simulation_check(simulation,
                        rw_array_push(simulation->allocator, &simulation->overlaps, overlap));
}

/* It counts for this tick alone. */
static void note_touch(void *context, const rw_hit *hit) {
    const sensing *sense = context;
    rw_touches_note(sense->simulation, sense->shape, hit);
}

/* What a sweep starts inside it is leaving, not passing through. */
static void note_passage(void *context, const rw_hit *hit) {
    if (hit->depth <= 0)
        note_touch(context, hit);
}

/* How far turning has taken any point of it in this tick, at most. */
static double swing_of(const rw_sim_shape *shape, const rw_pose *from, const rw_pose *to) {
    const rw_solid *solid = &shape->def.solid;
    if (rw_quat_equal(from->rotation, to->rotation))
        return 0;
    double reach = solid->radius > 0 ? solid->half_length : rw_vec3_length(solid->half_extents);
    reach += rw_vec3_length(solid->middle) + rw_vec3_length(shape->slide.pose.position);
    return reach * rw_vec3_length(rw_turn_between(from->rotation, to->rotation));
}

/* A sweep is straight, so what swings is followed in steps of its own thickness. */
static void follow_path(sensing *context, rw_probe probe) {
    const rw_simulation *simulation = context->simulation;
    const rw_sim_shape *shape = context->shape;
    rw_pose from = rw_shape_previous_pose(simulation, shape);
    rw_pose end = rw_shape_pose(shape);
    double thinnest = rw_shape_thinnest(simulation, shape);
    int steps = (int)rw_clamp(ceil(swing_of(shape, &from, &end) / (2 * thinnest)), 1, MOST_STEPS);
    for (int step = 1; step <= steps; step++) {
        rw_pose to = rw_shape_pose_within_tick(simulation, shape, (double)step / steps);
        rw_vec3 motion = rw_vec3_subtract(to.position, from.position);
        const rw_track *track = &shape->def.body->track;
        probe.pose = shape->object
                         ? to
                         : rw_pose_blend(&track->previous, &track->pose, (double)step / steps);
        probe.found = note_touch;
        if (step < steps)
            simulation->backend->overlap(simulation->library, &probe, 0);
        probe.pose.position = rw_vec3_subtract(probe.pose.position, motion);
        probe.found = note_passage;
        if (rw_vec3_length(motion) > thinnest)
            simulation->backend->sweep(simulation->library, &probe, motion);
        from = to;
    }
}

static void sense(rw_simulation *simulation, rw_sim_shape *shape) {
    sensing context = {simulation, shape};
    rw_probe probe = {.fixture = shape->fixture,
                      .pose = rw_shape_object_pose(shape),
                      .accepts = can_sense,
                      .found = note_overlap,
                      .context = &context};
    simulation->backend->overlap(simulation->library, &probe, 0);
    if (shape->def.body)
        follow_path(&context, probe);
}

void rw_sensors_update(rw_simulation *simulation) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->overlaps.count; i++) {
        const rw_contact *overlap = &simulation->overlaps.items[i];
        if (!overlap->shapes[0]->needs_sensing && !overlap->shapes[1]->needs_sensing &&
            overlap->shapes[0]->is_live && overlap->shapes[1]->is_live)
            simulation->overlaps.items[kept++] = *overlap;
    }
    simulation->overlaps.count = kept;
    for (uint32_t i = 0; i < simulation->unsensed.count; i++) {
        rw_sim_shape *shape = simulation->unsensed.items[i];
        shape->needs_sensing = false;
        /* Every overlap has a body that moves on one side. */
        if (shape->is_live && simulation->sensor_count > 0 && simulation->movers.count > 0)
            sense(simulation, shape);
    }
    simulation->unsensed.count = 0;
    for (uint32_t i = 0; i < simulation->overlaps.count; i++)
        rw_simulation_check(simulation, rw_array_push(simulation->allocator, &simulation->contacts,
                                                      simulation->overlaps.items[i]));
}
