#include "engine/touches.h"

#include "engine/state.h"

static bool put_node(rw_arena *arena, rw_value *table, const char *key, rw_node node) {
    return rw_value_append(table, key, rw_value_new_node(arena, node));
}

rw_value *rw_touch_hit(rw_arena *arena, const rw_touch *touch) {
    rw_value *hit = rw_value_new(arena, RW_VALUE_TABLE);
    bool is_whole = rw_value_append(hit, "point", rw_value_new_vec3(arena, touch->point)) &&
                    rw_value_append(hit, "normal", rw_value_new_vec3(arena, touch->normal)) &&
                    put_node(arena, hit, "collider", touch->collider) &&
                    put_node(arena, hit, "other_collider", touch->other_collider);
    return is_whole ? hit : NULL;
}

static rw_status emit(rw_engine *engine, const rw_touch *touch) {
    static const char *const names[2][2] = {{"collision_enter", "collision_exit"},
                                            {"trigger_enter", "trigger_exit"}};
    rw_value *payload = rw_touch_hit(&engine->call_arena, touch);
    if (!payload || !put_node(&engine->call_arena, payload, "other", touch->other))
        return RW_NO_MEMORY;
    const char *name = names[touch->is_trigger][touch->stage == RW_TOUCH_EXIT];
    return rw_events_queue(
        engine, (rw_queued_event){.name = name, .payload = payload, .target = touch->node});
}

static rw_status add(rw_engine *engine, const rw_touch *touch) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    if (!rw_array_push(allocator, &engine->touches, *touch))
        return RW_NO_MEMORY;
    if (!rw_node_get(engine->world, touch->node, engine->library->script))
        return RW_OK;
    if (!rw_array_push(allocator, &engine->scripted_touches, engine->touches.count - 1))
        return RW_NO_MEMORY;
    return touch->stage == RW_TOUCH_STAY ? RW_OK : emit(engine, touch);
}

void rw_touches_add(rw_engine *engine, const rw_touch *touch) {
    rw_status status = add(engine, touch);
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "a touch of node '%s' is lost: %s", rw_node_name(engine->world, touch->node),
                  rw_status_text(status));
}

rw_touches rw_engine_touches(const rw_engine *engine) {
    return (rw_touches){engine->touches.items, engine->touches.count};
}

const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index) {
    return index < engine->scripted_touches.count
               ? &engine->touches.items[engine->scripted_touches.items[index]]
               : NULL;
}

void rw_touches_clear(rw_engine *engine) {
    engine->touches.count = engine->scripted_touches.count = 0;
}
