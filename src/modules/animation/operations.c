/* The `anim` functions. */
#include "rowan/extend/operations.h"

#include "modules/animation/state.h"
#include "rowan/extend/tree.h"
#include "rowan/node.h"

/* A model that has failed to load has been reported, and gives RW_OK with no model. */
static rw_status find_model(rw_call *call, const rw_model **model) {
    rw_animation *animation = call->user;
    rw_node node = call->arguments[0].node;
    const rw_model_part *part = rw_animation_part(animation, node);
    *model = part ? part->model : NULL;
    if (!rw_animation_renderer(animation, node))
        return rw_call_fail(call, "node '%s' has no mesh_renderer",
                            rw_node_name(call->world, node));
    return RW_OK;
}

static rw_status find_clip(rw_call *call, const rw_clip **clip) {
    const rw_model *model;
    rw_status status = find_model(call, &model);
    rw_speller name = {.typed = call->arguments[1].text};
    *clip = model ? rw_clip_named(model, &name) : NULL;
    if (model && !*clip)
        return rw_call_fail(call, "the model has no clip '%s'%s", name.typed,
                            rw_speller_hint(&name));
    return status;
}

static rw_status crossfade(rw_call *call) {
    rw_animation *animation = call->user;
    rw_node node = call->arguments[0].node;
    double seconds = rw_call_has(call, 2) ? call->arguments[2].number : 0.2;
    if (seconds < 0)
        return rw_call_fail(call, "'seconds' must not be negative");
    const rw_clip *clip;
    rw_status status = find_clip(call, &clip);
    if (status != RW_OK || !clip)
        return status;
    const rw_animator *given = rw_node_get_latest(call->world, node, animation->animator);
    rw_animator animator =
        given ? *given : (rw_animator){clip->name, .playing = true, .looped = true, .speed = 1};
    status = rw_animator_crossfade(animation, node, &animator, clip, seconds);
    animator.looped = !rw_call_has(call, 3) || call->arguments[3].boolean;
    return status == RW_OK ? rw_node_set(call->world, node, animation->animator, &animator)
                           : status;
}

static rw_status give_clips(rw_call *call) {
    const rw_model *model;
    rw_status status = find_model(call, &model);
    rw_value *names = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; model && i < model->clip_count; i++) {
        if (!rw_value_append(names, NULL, rw_value_new_string(call->arena, model->clips[i].name)))
            return RW_NO_MEMORY;
    }
    return status == RW_OK ? rw_call_give(call, names) : status;
}

static rw_status give_duration(rw_call *call) {
    const rw_clip *clip;
    rw_status status = find_clip(call, &clip);
    call->result.number = clip ? clip->duration : 0;
    return status;
}

static const rw_operation operations[] = {
    {"anim.crossfade(node: Node, clip: string, seconds: number?, looped: boolean?)", crossfade,
     .doc = "Blends from what the node's animator plays to a clip, by default in 0.2 seconds. It "
            "loops unless `looped` is false. A clip "
            "that is playing already plays on, so this can be called in every frame."},
    {"anim.clips(node: Node) -> string[]", give_clips, .doc = "Those of the node's model."},
    {"anim.duration(node: Node, clip: string) -> number", give_duration,
     .doc = "In seconds, at a speed of 1."},
};

rw_status rw_animation_add_operations(rw_animation *animation) {
    return rw_engine_add_operations(animation->engine, "Animation", operations,
                                    RW_COUNT(operations), animation);
}
