/* `vfx.play`, and the methods of an Effect. */
#include "rowan/extend/operations.h"

#include "modules/particles/state.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"
#include "rowan/transform.h"

static rw_status read_place(rw_call *call, const rw_value *at, rw_transform *placement) {
    if (at->kind == RW_VALUE_NODE) {
        *placement = rw_node_world_transform(call->world, at->node);
        placement->scale = (rw_vec3f){1, 1, 1};
        return rw_node_is_valid(call->world, at->node) ? RW_OK : RW_DEAD_NODE;
    }
    return rw_call_read_transform(call, at, placement);
}

static rw_status load_effect(rw_call *call, const rw_effect **effect) {
    rw_call_listener listener;
    rw_call_listen(call, &listener);
    *effect = rw_effect_get(call->engine, call->arguments[0].text);
    return rw_call_stop_listening(&listener, RW_OK);
}

static rw_status play(rw_call *call) {
    rw_transform placement = rw_identity_transform();
    if (!*call->arguments[0].text)
        return rw_call_fail(call, "'effect' is empty");
    rw_status status =
        rw_call_has(call, 1) ? read_place(call, call->arguments[1].value, &placement) : RW_OK;
    if (status != RW_OK)
        return status;
    const rw_effect *effect;
    status = load_effect(call, &effect);
    call->result.number = 0;
    if (!effect)
        return status;
    rw_playing *playing = rw_playing_add(call->user, effect, &placement);
    if (!playing)
        return RW_NO_MEMORY;
    playing->when_paused = rw_engine_time(call->engine)->paused;
    rw_playing_start(call->user, playing);
    call->result.number = (double)playing->id;
    return status;
}

/* NULL once the effect is over, which no method takes for an error. */
static rw_playing *playing_of(const rw_call *call) {
    return rw_playing_find(call->user, (uint64_t)call->arguments[0].number);
}

static rw_status stop(rw_call *call) {
    rw_playing *playing = playing_of(call);
    if (playing)
        playing->plume.is_emitting = false;
    return RW_OK;
}

static rw_status is_playing(rw_call *call) {
    call->result.boolean = playing_of(call) != NULL;
    return RW_OK;
}

static const rw_operation operations[] = {
    {"vfx.play(effect: string, at: vec3|Node|table?) -> Effect", play,
     .doc = "Plays an effect file, or `vfx/NAME.vfx.ron`, with no node. `at` is a position or a "
            "transform in the world, or a node to take the place and the turn of. It ends with the "
            "scene at the latest."},
    {"Effect:stop()", stop,
     .doc = "No more particles are born, and those that are there live out."},
    {"Effect:is_playing() -> boolean", is_playing,
     .doc = "True until it has ended and its last particle has gone."},
};

rw_status rw_effects_add_operations(rw_effects *effects) {
    return rw_engine_add_operations(effects->engine, "Particles", operations, RW_COUNT(operations),
                                    effects);
}
