#include "rowan/extend/touches.h"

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
    return rw_events_emit(engine,
                          (rw_event){.name = name, .payload = payload, .target = touch->node});
}

void rw_touches_add(rw_engine *engine, const rw_touch *touch) {
    if (!rw_node_get(engine->world, touch->node, engine->library->script))
        return;
    rw_status status =
        rw_array_push(rw_engine_allocator(engine), &engine->touches, *touch) ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK && touch->stage != RW_TOUCH_STAY)
        status = emit(engine, touch);
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "a touch of node '%s' is lost: %s", rw_node_name(engine->world, touch->node),
                  rw_status_text(status));
}

const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index) {
    return index < engine->touches.count ? &engine->touches.items[index] : NULL;
}
