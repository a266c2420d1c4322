/* Overlaps with triggers. One is looked at again only when one of its two shapes has moved or
 * changed, so a trigger at rest costs nothing. */
#include "simulation/state.h"

void rw_sensors_note(rw_simulation *simulation, rw_shape *shape) {
    if (!shape->needs_sensing && simulation->sensor_count > 0)
        shape->needs_sensing = rw_simulation_check(
            simulation, rw_array_push(simulation->allocator, &simulation->unsensed, shape));
}

typedef struct sensing {
    rw_simulation *simulation;
    rw_shape *shape;
} sensing;

/* Two things that never move are no news to each other. */
static bool can_sense(void *context, void *user) {
    const sensing *sense = context;
    const rw_shape_def *own = &sense->shape->def;
    const rw_shape_def *other = &((const rw_shape *)user)->def;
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

/* It counts for this tick alone. What a sweep starts inside it is leaving, not passing through. */
static void note_passage(void *context, const rw_hit *hit) {
    const sensing *sense = context;
    if (hit->fraction > 0)
        rw_touches_note(sense->simulation, sense->shape, hit);
}

static void sense(rw_simulation *simulation, rw_shape *shape) {
    sensing context = {simulation, shape};
    rw_probe probe = {.fixture = shape->fixture,
                      .pose = rw_shape_object_pose(shape),
                      .accepts = can_sense,
                      .found = note_overlap,
                      .context = &context};
    simulation->backend->overlap(simulation->library, &probe, 0);
    rw_vec3 motion = rw_vec3_subtract(rw_shape_pose(shape).position,
                                      rw_shape_previous_pose(simulation, shape).position);
    if (rw_vec3_length(motion) <= rw_shape_thinnest(simulation, shape))
        return;
    probe.pose.position = rw_vec3_subtract(probe.pose.position, motion);
    probe.found = note_passage;
    simulation->backend->sweep(simulation->library, &probe, motion);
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
        rw_shape *shape = simulation->unsensed.items[i];
        shape->needs_sensing = false;
        if (shape->is_live && simulation->sensor_count > 0)
            sense(simulation, shape);
    }
    simulation->unsensed.count = 0;
    for (uint32_t i = 0; i < simulation->overlaps.count; i++)
        rw_simulation_check(simulation, rw_array_push(simulation->allocator, &simulation->contacts,
                                                      simulation->overlaps.items[i]));
}
