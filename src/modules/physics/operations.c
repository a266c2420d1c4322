#include "modules/physics/operations.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/operations.h"
#include "rowan/physics.h"

static rw_status apply_force(rw_call *call) {
    rw_vec3 force = call->arguments[1].vec3;
    return rw_call_has(call, 2)
               ? rw_body_apply_force(call->engine, rw_call_self(call), force,
                                     call->arguments[2].vec3)
               : rw_body_apply_central_force(call->engine, rw_call_self(call), force);
}

static rw_status apply_impulse(rw_call *call) {
    rw_vec3 impulse = call->arguments[1].vec3;
    return rw_call_has(call, 2)
               ? rw_body_apply_impulse(call->engine, rw_call_self(call), impulse,
                                       call->arguments[2].vec3)
               : rw_body_apply_central_impulse(call->engine, rw_call_self(call), impulse);
}

/* One value, or each member of a list. */
static const rw_value *first_item(const rw_value *value) {
    return value && rw_value_has_members(value) ? value->first : value;
}

static const rw_value *next_item(const rw_value *value, const rw_value *item) {
    return item == value ? NULL : item->next;
}

static rw_status read_layers(rw_call *call, const rw_value *layers, rw_ignored *ignored) {
    ignored->layers = UINT32_MAX;
    for (const rw_value *item = first_item(layers); item; item = next_item(layers, item)) {
        int layer;
        if (item->kind != RW_VALUE_STRING)
            return rw_call_fail(call, "layers: expected names, not %s", rw_value_kind_text(item));
        if (rw_engine_find_layer(call->engine, item->text, &layer) != RW_OK)
            return RW_INVALID;
        ignored->layers &= ~(1U << layer);
    }
    return RW_OK;
}

static rw_status read_nodes(rw_call *call, const rw_value *given, rw_ignored *ignored) {
    size_t count = 0;
    for (const rw_value *item = first_item(given); item; item = next_item(given, item))
        count++;
    rw_node *nodes = rw_arena_alloc(call->arena, count * sizeof *nodes);
    ignored->nodes = (rw_nodes){nodes, 0};
    for (const rw_value *item = first_item(given); nodes && item; item = next_item(given, item)) {
        if (item->kind != RW_VALUE_NODE)
            return rw_call_fail(call, "ignore: expected nodes, not %s", rw_value_kind_text(item));
        nodes[ignored->nodes.count++] = item->node;
    }
    return nodes ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_options(rw_call *call, int argument, rw_ignored *ignored) {
    const rw_value *options = rw_call_value(call, argument);
    *ignored = (rw_ignored){0};
    const rw_value *nodes = rw_value_get(options, "ignore");
    const rw_value *layers = rw_value_get(options, "layers");
    rw_status status = rw_call_check_options(call, options, "layers, ignore");
    if (status == RW_OK && nodes)
        status = read_nodes(call, nodes, ignored);
    return status == RW_OK && layers ? read_layers(call, layers, ignored) : status;
}

static bool put_vector(rw_call *call, rw_value *table, const char *key, rw_vec3 vector,
                       bool is_flat) {
    double numbers[] = {vector.x, vector.y, vector.z};
    return rw_value_append(
        table, key,
        rw_value_new_numbers(call->arena, is_flat ? "vec2" : "vec3", numbers, is_flat ? 2 : 3));
}

static rw_status give_hit(rw_call *call, const rw_ray_hit *hit, bool is_flat) {
    rw_value *table = rw_value_new(call->arena, RW_VALUE_TABLE);
    bool is_whole =
        rw_value_append(table, "node", rw_value_new_node(call->arena, hit->node)) &&
        rw_value_append(table, "collider", rw_value_new_node(call->arena, hit->collider)) &&
        put_vector(call, table, "point", hit->point, is_flat) &&
        put_vector(call, table, "normal", hit->normal, is_flat) &&
        rw_value_append(table, "distance", rw_value_new_float(call->arena, hit->distance));
    return rw_call_give(call, is_whole ? table : NULL);
}

static rw_status cast(rw_call *call, bool is_flat) {
    const rw_slot *given = call->arguments;
    double distance = rw_call_number(call, 2, 1e4);
    rw_ignored ignored;
    rw_ray_hit hit;
    rw_status status = read_options(call, 3, &ignored);
    if (status == RW_OK)
        status =
            is_flat
                ? rw_raycast2d(call->engine, given[0].vec2, given[1].vec2, distance, &ignored, &hit)
                : rw_raycast(call->engine, given[0].vec3, given[1].vec3, distance, &ignored, &hit);
    return status == RW_OK ? give_hit(call, &hit, is_flat) : rw_call_or_nil(call, status);
}

RW_GLUE(raycast, cast(call, false))
RW_GLUE(raycast2d, cast(call, true))

static rw_status overlap(rw_call *call) {
    rw_ignored ignored;
    rw_status status = read_options(call, 2, &ignored);
    return status == RW_OK ? rw_overlap(call->engine, call->arguments[0].vec3,
                                        call->arguments[1].number, &ignored, &call->result.nodes)
                           : status;
}

static rw_status overlap2d(rw_call *call) {
    rw_ignored ignored;
    rw_status status = read_options(call, 2, &ignored);
    return status == RW_OK ? rw_overlap2d(call->engine, call->arguments[0].vec2,
                                          call->arguments[1].number, &ignored, &call->result.nodes)
                           : status;
}

static const rw_operation force_rows[] = {
    {"Node:apply_force(force: vec3, point: vec3?)", apply_force, .c = "rw_body_apply_force",
     .doc = "Pushes a dynamic body or a character for the next tick, at a point in the world or at "
            "its centre of mass. Called frame after frame, it pushes for the length of each."},
    {"Node:apply_impulse(impulse: vec3, point: vec3?)", apply_impulse, .c = "rw_body_apply_impulse",
     .doc = "The same, all at once."},
};

static const rw_operation deep_rows[] = {
    {"raycast(origin: vec3|Node, direction: vec3, distance: number?, options: table?) -> table?",
     raycast, .c = "rw_raycast",
     .doc = "The first solid thing along a ray, as `node`, `collider`, `point`, `normal` and "
            "`distance`. The options are `layers` (names) and `ignore` (nodes). It passes through "
            "triggers, and out of what it starts inside."},
    {"overlap(centre: vec3|Node, radius: number, options: table?) -> Node[]", overlap,
     .c = "rw_overlap", .doc = "The solid things that reach into a ball, with the same options."},
};

static const rw_operation flat_rows[] = {
    {"raycast2d(origin: vec3|Node, direction: vec3, distance: number?, options: table?) -> table?",
     raycast2d, .c = "rw_raycast2d",
     .doc = "`raycast` among 2D colliders. It takes `vec2`s too, ignores z, and gives `point` and "
            "`normal` as `vec2`s."},
    {"overlap2d(centre: vec3|Node, radius: number, options: table?) -> Node[]", overlap2d,
     .c = "rw_overlap2d",
     .doc = "The solid 2D things that reach into a circle, with the same options."},
};

rw_status rw_physics_add_operations(rw_engine *engine, bool is_flat, bool is_first) {
    rw_status status =
        is_first ? rw_api_add(engine, "Physics", force_rows, RW_COUNT(force_rows), NULL) : RW_OK;
    if (status != RW_OK)
        return status;
    return is_flat ? rw_api_add(engine, "Physics", flat_rows, RW_COUNT(flat_rows), NULL)
                   : rw_api_add(engine, "Physics", deep_rows, RW_COUNT(deep_rows), NULL);
}
