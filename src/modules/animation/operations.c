/* The `anim` functions. */
#include "rowan/extend/operations.h"

#include "modules/animation/state.h"

RW_GLUE(crossfade, rw_anim_crossfade(call->engine, call->arguments[0].node, call->arguments[1].text,
                                     rw_call_number(call, 2, 0.2),
                                     !rw_call_has(call, 3) || call->arguments[3].boolean))

static rw_status give_clips(rw_call *call) {
    rw_names clips;
    rw_status status = rw_anim_clips(call->engine, call->arguments[0].node, &clips);
    return status == RW_OK ? rw_call_give_names(call, clips) : status;
}

RW_GLUE(give_duration, rw_anim_duration(call->engine, call->arguments[0].node,
                                        call->arguments[1].text, &call->result.number))

static const rw_operation operations[] = {
    {"anim.crossfade(node: Node, clip: string, seconds: number?, looped: boolean?)", crossfade,
     .c = "rw_anim_crossfade",
     .doc = "Blends from what the node's animator plays to a clip, by default in 0.2 seconds. It "
            "loops unless `looped` is false. A clip "
            "that is playing already plays on, so this can be called in every frame."},
    {"anim.clips(node: Node) -> string[]", give_clips, .c = "rw_anim_clips",
     .doc = "Those of the node's model."},
    {"anim.duration(node: Node, clip: string) -> number", give_duration, .c = "rw_anim_duration",
     .doc = "In seconds, at a speed of 1."},
};

rw_status rw_animation_add_operations(rw_animation *animation) {
    return rw_api_add(animation->engine, "Animation", operations, RW_COUNT(operations), NULL);
}
