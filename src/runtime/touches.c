#include "runtime/touches.h"

#include "base/maths.h"
#include "runtime/state.h"

static rw_status tell_node(rw_engine *engine, const rw_touch *touch, rw_node node, rw_node other,
                           double side) {
    static const char *const names[2][2] = {{"collision_enter", "collision_exit"},
                                            {"trigger_enter", "trigger_exit"}};
    if (!rw_node_get(engine->world, node, engine->library->script))
        return RW_OK;
    rw_arena *arena = &engine->call_arena;
    rw_value *payload = rw_value_new(arena, RW_VALUE_TABLE);
    rw_value other_value = {.kind = RW_VALUE_NODE, .node = other};
    if (!rw_value_append(payload, "other", &other_value) ||
        !rw_value_append(payload, "point", rw_value_new_vec3(arena, touch->point)) ||
        !rw_value_append(payload, "normal",
                         rw_value_new_vec3(arena, rw_vec3_times(touch->normal, side))))
        return RW_NO_MEMORY;
    const char *name = names[touch->is_trigger][touch->stage == RW_TOUCH_EXIT];
    return rw_events_emit(engine, (rw_event){.name = name, .payload = payload, .target = node});
}

void rw_touches_add(rw_engine *engine, const rw_touch *touch) {
    rw_status status =
        rw_array_push(rw_engine_allocator(engine), &engine->touches, *touch) ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK && touch->stage != RW_TOUCH_STAY)
        status = tell_node(engine, touch, touch->first, touch->second, 1);
    if (status == RW_OK && touch->stage != RW_TOUCH_STAY)
        status = tell_node(engine, touch, touch->second, touch->first, -1);
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "a touch of node '%s' is lost: %s", rw_node_name(engine->world, touch->first),
                  rw_status_text(status));
}

const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index) {
    return index < engine->touches.count ? &engine->touches.items[index] : NULL;
}
