/* What scripts ask of a simulation: rays and overlaps. */
#include "engine/operations/operations.h"
#include "modules/physics/state.h"

#include <stdlib.h>

typedef struct query {
    rw_simulation *simulation;
    uint32_t layers;
    const rw_value *ignored; /* a node, or a list of them */
    rw_hit nearest;
    bool has_hit;
} query;

/* One value, or each member of a list. */
static const rw_value *first_item(const rw_value *value) {
    return value && rw_value_has_members(value) ? value->first : value;
}

static const rw_value *next_item(const rw_value *value, const rw_value *item) {
    return item == value ? NULL : item->next;
}

static rw_status read_layers(rw_call *call, const rw_value *layers, query *asked) {
    asked->layers = 0;
    for (const rw_value *item = first_item(layers); item; item = next_item(layers, item)) {
        int layer;
        if (item->kind != RW_VALUE_STRING)
            return rw_call_fail(call, "layers: expected names, not %s", rw_value_kind_text(item));
        if (rw_call_find_layer(call, item->text, &layer) != RW_OK)
            return RW_INVALID;
        asked->layers |= 1U << layer;
    }
    return RW_OK;
}

static rw_status read_options(rw_call *call, int argument, query *asked) {
    *asked = (query){.simulation = call->user, .layers = UINT32_MAX};
    const rw_value *options = rw_call_has(call, argument) ? call->arguments[argument].value : NULL;
    if (options && options->kind != RW_VALUE_TABLE)
        return rw_call_fail(call, "the options must be a table of layers and ignore");
    for (const rw_value *member = first_item(options); member; member = member->next) {
        if (strcmp(member->key, "ignore") == 0)
            asked->ignored = member;
        else if (strcmp(member->key, "layers") != 0)
            return rw_call_fail(call, "'%.60s' is not one of the options layers and ignore",
                                member->key);
        else if (read_layers(call, member, asked) != RW_OK)
            return RW_INVALID;
    }
    for (const rw_value *item = first_item(asked->ignored); item;
         item = next_item(asked->ignored, item)) {
        if (item->kind != RW_VALUE_NODE)
            return rw_call_fail(call, "ignore: expected nodes, not %s", rw_value_kind_text(item));
    }
    return RW_OK;
}

/* Ignoring a collider on a child ignores its body. */
static bool is_wanted(void *context, void *user) {
    const query *asked = context;
    const rw_shape_def *shape = &((const rw_shape *)user)->def;
    for (const rw_value *item = first_item(asked->ignored); item;
         item = next_item(asked->ignored, item)) {
        const rw_shape *ignored = rw_shape_of(asked->simulation, item->node);
        if (rw_node_equal(ignored ? ignored->def.owner : item->node, shape->owner) ||
            rw_node_equal(item->node, shape->owner))
            return false;
    }
    return !shape->is_sensor && (asked->layers >> shape->layer & 1);
}

static void keep_nearest(void *context, const rw_hit *hit) {
    query *asked = context;
    if ((hit->one_way && !hit->is_on_top) ||
        (asked->has_hit && hit->fraction >= asked->nearest.fraction))
        return;
    asked->nearest = *hit;
    asked->has_hit = true;
}

static rw_vec3 vector_at(const rw_call *call, int argument) {
    const rw_simulation *simulation = call->user;
    rw_vec3 vector = call->arguments[argument].vec3;
    vector.z = simulation->backend->is_flat ? 0 : vector.z;
    return vector;
}

static bool put_vector(rw_call *call, rw_value *table, const char *key, rw_vec3 vector) {
    bool is_flat = ((const rw_simulation *)call->user)->backend->is_flat;
    double numbers[] = {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
    return rw_value_append(
        table, key,
        rw_value_new_numbers(call->arena, is_flat ? "vec2" : "vec3", numbers, is_flat ? 2 : 3));
}

static rw_status check_place(rw_call *call, rw_vec3 place) {
    return rw_vec3_length(place) <= 1e12
               ? RW_OK
               : rw_call_fail(call, "that is more than 1e12 m from the origin");
}

rw_status rw_simulation_raycast(rw_call *call) {
    rw_simulation *simulation = call->user;
    query asked;
    rw_vec3 origin = vector_at(call, 0);
    rw_vec3 direction = rw_vec3_normalized(vector_at(call, 1));
    double distance = rw_call_has(call, 2) ? fmin(call->arguments[2].number, 1e6) : 1e4;
    if (rw_vec3_length(direction) == 0 || distance < 0)
        return rw_call_fail(call, "a ray needs a direction, and a distance of at least 0");
    if (check_place(call, origin) != RW_OK || read_options(call, 3, &asked) != RW_OK)
        return RW_INVALID;
    rw_simulation_sync(simulation);
    rw_probe probe = {.pose = {origin, {0, 0, 0, 1}},
                      .accepts = is_wanted,
                      .found = keep_nearest,
                      .context = &asked};
    if (simulation->library && distance > 1e-6)
        simulation->backend->sweep(simulation->library, &probe, rw_vec3_times(direction, distance));
    call->result.value = NULL;
    if (!asked.has_hit)
        return RW_OK;
    const rw_shape *shape = asked.nearest.user;
    rw_value *hit = rw_value_new(call->arena, RW_VALUE_TABLE);
    if (!rw_value_append(hit, "node", rw_value_new_node(call->arena, shape->def.owner)) ||
        !rw_value_append(hit, "collider", rw_value_new_node(call->arena, shape->def.node)) ||
        !put_vector(call, hit, "point", asked.nearest.point) ||
        !put_vector(call, hit, "normal", asked.nearest.normal) ||
        !rw_value_append(hit, "distance",
                         rw_value_new_float(call->arena, asked.nearest.fraction * distance)))
        return RW_NO_MEMORY;
    return rw_call_give(call, hit);
}

static void keep_node(void *context, const rw_hit *hit) {
    rw_simulation *simulation = ((query *)context)->simulation;
    rw_simulation_check(simulation, rw_array_push(simulation->allocator, &simulation->hits,
                                                  ((const rw_shape *)hit->user)->def.owner));
}

static int compare_slots(const void *first, const void *second) {
    return (int)((const rw_node *)first)->index - (int)((const rw_node *)second)->index;
}

rw_status rw_simulation_overlap(rw_call *call) {
    rw_simulation *simulation = call->user;
    query asked;
    rw_probe probe = {.radius = fmax(call->arguments[1].number, 1e-4),
                      .pose = {vector_at(call, 0), {0, 0, 0, 1}},
                      .accepts = is_wanted,
                      .found = keep_node,
                      .context = &asked};
    if (call->arguments[1].number < 0 || probe.radius > RW_LARGEST_SOLID)
        return rw_call_fail(call, "the radius is from 0 to %g", RW_LARGEST_SOLID);
    if (check_place(call, probe.pose.position) != RW_OK || read_options(call, 2, &asked) != RW_OK)
        return RW_INVALID;
    rw_simulation_sync(simulation);
    simulation->hits.count = 0;
    if (simulation->library)
        simulation->backend->overlap(simulation->library, &probe, 0);
    rw_node *hits = simulation->hits.items;
    if (simulation->hits.count > 1)
        qsort(hits, simulation->hits.count, sizeof *hits, compare_slots);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->hits.count; i++) {
        if (kept == 0 || !rw_node_equal(hits[i], hits[kept - 1]))
            hits[kept++] = hits[i];
    }
    call->result.nodes = (rw_nodes){hits, kept};
    return RW_OK;
}
