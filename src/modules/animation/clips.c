/* A node's clips by name. */
#include "modules/animation/animation.h"
#include "modules/animation/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"

/* A model that has failed to load has been reported, and gives RW_OK with no model. */
static rw_status find_model(rw_engine *engine, rw_node node, const rw_model **model) {
    rw_animation *animation = rw_engine_module(engine, &rw_animation_plugin);
    *model = NULL;
    if (!animation)
        return RW_INVALID;
    if (!rw_node_is_valid(animation->world, node))
        return rw_engine_fail_dead(engine);
    if (!rw_animation_renderer(animation, node))
        return rw_engine_fail(engine, RW_NOT_FOUND, "node '%s' has no mesh_renderer",
                              rw_node_name(animation->world, node));
    const rw_model_part *part = rw_animation_part(animation, node);
    *model = part ? part->model : NULL;
    return RW_OK;
}

static rw_status find_clip(rw_engine *engine, rw_node node, const char *name,
                           const rw_clip **clip) {
    const rw_model *model;
    rw_status status = find_model(engine, node, &model);
    rw_speller speller = {.typed = name};
    *clip = model ? rw_clip_named(model, &speller) : NULL;
    if (model && !*clip)
        return rw_engine_fail(engine, RW_NOT_FOUND, "the model has no clip '%s'%s", name,
                              rw_speller_hint(&speller));
    return status;
}

rw_status rw_anim_crossfade(rw_engine *engine, rw_node node, const char *clip, double seconds,
                            bool looped) {
    if (!(seconds >= 0))
        return rw_engine_fail(engine, RW_INVALID, "'seconds' must not be negative");
    const rw_clip *found;
    rw_status status = find_clip(engine, node, clip, &found);
    if (!found)
        return status;
    rw_animation *animation = rw_engine_plugin_state(engine, &rw_animation_plugin);
    const rw_animator *given = rw_node_get_latest(animation->world, node, animation->animator);
    rw_animator animator =
        given ? *given : (rw_animator){found->name, .playing = true, .looped = true, .speed = 1};
    status = rw_animator_crossfade(animation, node, &animator, found, seconds);
    animator.looped = looped;
    return status == RW_OK ? rw_node_set(animation->world, node, animation->animator, &animator)
                           : status;
}

rw_status rw_anim_clips(rw_engine *engine, rw_node node, rw_names *clips) {
    const rw_model *model;
    *clips = (rw_names){0};
    rw_status status = find_model(engine, node, &model);
    if (!model)
        return status;
    const char **names =
        rw_arena_alloc(rw_engine_results(engine), model->clip_count * sizeof *names);
    if (!names)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < model->clip_count; i++)
        names[i] = model->clips[i].name;
    *clips = (rw_names){names, model->clip_count};
    return RW_OK;
}

rw_status rw_anim_duration(rw_engine *engine, rw_node node, const char *clip, double *seconds) {
    const rw_clip *found;
    rw_status status = find_clip(engine, node, clip, &found);
    *seconds = found ? found->duration : 0;
    return status;
}
