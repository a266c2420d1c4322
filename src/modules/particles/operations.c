/* `vfx.play`, and the methods of an Effect. */
#include "rowan/extend/operations.h"

#include "modules/particles/state.h"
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

static rw_status play(rw_call *call) {
    rw_transform placement = rw_identity_transform();
    rw_status status =
        rw_call_has(call, 1) ? read_place(call, call->arguments[1].value, &placement) : RW_OK;
    if (status != RW_OK)
        return status;
    rw_call_listener listener;
    rw_vfx vfx;
    rw_call_listen(call, &listener);
    status = rw_call_stop_listening(
        &listener, rw_vfx_play(call->engine, call->arguments[0].text, &placement, &vfx));
    call->result.number = (double)vfx.id;
    return status;
}

static rw_vfx vfx_of(const rw_call *call) {
    return (rw_vfx){(uint64_t)call->arguments[0].number};
}

static rw_status stop(rw_call *call) {
    rw_vfx_stop(call->engine, vfx_of(call));
    return RW_OK;
}

RW_GLUE_GIVING(is_playing, boolean, rw_vfx_is_playing(call->engine, vfx_of(call)))

static const rw_operation operations[] = {
    {"vfx.play(effect: string, at: vec3|Node|table?) -> Effect", play, .c = "rw_vfx_play",
     .doc = "Plays an effect file, or `vfx/NAME.vfx.ron`, with no node. `at` is a position or a "
            "transform in the world, or a node to take the place and the turn of. It ends with the "
            "scene at the latest."},
    {"Effect:stop()", stop, .c = "rw_vfx_stop",
     .doc = "No more particles are born, and those that are there live out."},
    {"Effect:is_playing() -> boolean", is_playing, .c = "rw_vfx_is_playing",
     .doc = "True until it has ended and its last particle has gone."},
};

rw_status rw_effects_add_operations(rw_effects *effects) {
    return rw_api_add(effects->engine, "Particles", operations, RW_COUNT(operations), NULL);
}
