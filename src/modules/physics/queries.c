/* Rays and overlaps. */
#include "modules/physics/state.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

typedef struct query {
    rw_simulation *simulation;
    rw_ignored ignored;
    rw_hit nearest;
    bool has_hit;
} query;

static rw_status begin(query *asked, rw_engine *engine, rw_builtin body, rw_vec3 place,
                       const rw_ignored *ignored) {
    *asked = (query){.simulation = rw_simulation_of(engine, body)};
    if (ignored)
        asked->ignored = *ignored;
    if (!asked->simulation)
        return rw_engine_fail(engine, RW_INVALID, "the engine was made without that physics");
    if (!(rw_vec3_length(place) <= 1e12))
        return rw_engine_fail(engine, RW_INVALID,
                              "that is more than 1e12 m from the origin, or is not a number");
    rw_simulation_sync(asked->simulation);
    return RW_OK;
}

static bool is_wanted(void *context, void *user) {
    const query *asked = context;
    const rw_shape_def *shape = &((const rw_sim_shape *)user)->def;
    for (uint32_t i = 0; i < asked->ignored.nodes.count; i++) {
        rw_node node = asked->ignored.nodes.items[i];
        const rw_sim_shape *ignored = rw_shape_of(asked->simulation, node);
        if (rw_node_equal(node, shape->owner) ||
            (ignored && rw_node_equal(ignored->def.owner, shape->owner)))
            return false;
    }
    return !shape->is_sensor && !(asked->ignored.layers >> shape->layer & 1);
}

static void keep_nearest(void *context, const rw_hit *hit) {
    query *asked = context;
    if ((hit->one_way && !hit->is_on_top) ||
        (asked->has_hit && hit->fraction >= asked->nearest.fraction))
        return;
    asked->nearest = *hit;
    asked->has_hit = true;
}

/* Without negative zeros. */
static rw_vec3 reported(const rw_simulation *simulation, rw_vec3 vector) {
    return (rw_vec3){vector.x + 0.0, vector.y + 0.0,
                     simulation->backend->is_flat ? 0 : vector.z + 0.0};
}

static rw_status cast(rw_engine *engine, rw_builtin body, rw_vec3 origin, rw_vec3 direction,
                      double distance, const rw_ignored *ignored, rw_ray_hit *hit) {
    direction = rw_vec3_normalized(direction);
    if (!(rw_vec3_length(direction) > 0 && distance >= 0))
        return rw_engine_fail(engine, RW_INVALID,
                              "a ray needs a direction, and a distance of at least 0");
    query asked;
    rw_status status = begin(&asked, engine, body, origin, ignored);
    if (status != RW_OK)
        return status;
    const rw_simulation *simulation = asked.simulation;
    distance = fmin(distance, 1e6);
    rw_probe probe = {.pose = {origin, {0, 0, 0, 1}},
                      .accepts = is_wanted,
                      .found = keep_nearest,
                      .context = &asked};
    if (simulation->library && distance > 1e-6)
        simulation->backend->sweep(simulation->library, &probe, rw_vec3_times(direction, distance));
    if (!asked.has_hit)
        return RW_NOT_FOUND;
    const rw_sim_shape *shape = asked.nearest.user;
    if (hit)
        *hit = (rw_ray_hit){
            shape->def.owner, shape->def.node, reported(simulation, asked.nearest.point),
            reported(simulation, asked.nearest.normal), asked.nearest.fraction * distance};
    return RW_OK;
}

rw_status rw_raycast(rw_engine *engine, rw_vec3 origin, rw_vec3 direction, double distance,
                     const rw_ignored *ignored, rw_ray_hit *hit) {
    return cast(engine, RW_BUILTIN_BODY, origin, direction, distance, ignored, hit);
}

rw_status rw_raycast2d(rw_engine *engine, rw_vec2 origin, rw_vec2 direction, double distance,
                       const rw_ignored *ignored, rw_ray_hit *hit) {
    return cast(engine, RW_BUILTIN_BODY2D, (rw_vec3){origin.x, origin.y, 0},
                (rw_vec3){direction.x, direction.y, 0}, distance, ignored, hit);
}

static void keep_node(void *context, const rw_hit *hit) {
    rw_simulation *simulation = ((query *)context)->simulation;
    rw_simulation_check(simulation, rw_array_push(simulation->allocator, &simulation->hits,
                                                  ((const rw_sim_shape *)hit->user)->def.owner));
}

static int compare_slots(const void *first, const void *second) {
    return (int)((const rw_node *)first)->index - (int)((const rw_node *)second)->index;
}

static rw_status overlap(rw_engine *engine, rw_builtin body, rw_vec3 centre, double radius,
                         const rw_ignored *ignored, rw_nodes *found) {
    *found = (rw_nodes){0};
    if (!(radius >= 0 && radius <= RW_LARGEST_SOLID))
        return rw_engine_fail(engine, RW_INVALID, "the radius is from 0 to %g", RW_LARGEST_SOLID);
    query asked;
    rw_status status = begin(&asked, engine, body, centre, ignored);
    if (status != RW_OK)
        return status;
    rw_simulation *simulation = asked.simulation;
    rw_probe probe = {.radius = fmax(radius, 1e-4),
                      .pose = {centre, {0, 0, 0, 1}},
                      .accepts = is_wanted,
                      .found = keep_node,
                      .context = &asked};
    simulation->hits.count = 0;
    if (simulation->library)
        simulation->backend->overlap(simulation->library, &probe, 0);
    rw_node *hits = simulation->hits.items;
    rw_sort(hits, simulation->hits.count, sizeof *hits, compare_slots);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->hits.count; i++) {
        if (kept == 0 || !rw_node_equal(hits[i], hits[kept - 1]))
            hits[kept++] = hits[i];
    }
    *found = (rw_nodes){hits, kept};
    return RW_OK;
}

rw_status rw_overlap(rw_engine *engine, rw_vec3 centre, double radius, const rw_ignored *ignored,
                     rw_nodes *found) {
    return overlap(engine, RW_BUILTIN_BODY, centre, radius, ignored, found);
}

rw_status rw_overlap2d(rw_engine *engine, rw_vec2 centre, double radius, const rw_ignored *ignored,
                       rw_nodes *found) {
    return overlap(engine, RW_BUILTIN_BODY2D, (rw_vec3){centre.x, centre.y, 0}, radius, ignored,
                   found);
}
