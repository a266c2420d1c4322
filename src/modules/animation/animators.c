/* Keeps each animator's clips running, fades between them, and poses its model. */
#include "core/base/hash.h"
#include "core/base/maths.h"
#include "modules/animation/state.h"
#include "rowan/events.h"
#include "rowan/extend/changes.h"
#include "rowan/extend/tree.h"
#include "rowan/extend/value.h"

#include <math.h>

/* Sixty sixtieths of a second may add up to a hair less than one, and keys are floats. */
static const double rounding_slack = 1e-6;

const rw_clip *rw_clip_named(const rw_model *model, rw_speller *name) {
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (!*name->typed || strcmp(model->clips[i].name, name->typed) == 0)
            return &model->clips[i];
    }
    for (uint32_t i = 0; i < model->clip_count; i++)
        rw_speller_offer(name, model->clips[i].name);
    return NULL;
}

static rw_animator_state *performance_of(const rw_animation *animation, rw_node node) {
    return node.index < animation->states.count ? animation->states.items[node.index] : NULL;
}

void rw_animator_forget(rw_animation *animation, rw_node node) {
    rw_animator_state *state = performance_of(animation, node);
    if (!state)
        return;
    /* The pose stays on the node, but is then that of no model. */
    rw_model_pose *pose = (rw_model_pose *)rw_node_get(animation->world, node, animation->pose);
    if (pose)
        pose->model_version = 0;
    rw_watches_tell(animation->world, node, animation->pose, RW_WATCH_BOUNDS);
    rw_free(animation->allocator, state);
    animation->states.items[node.index] = NULL;
}

/* `model` may be NULL, for a state that only remembers that there is none. */
static rw_animator_state *new_state(rw_animation *animation, rw_node node, const rw_model *model) {
    rw_animator_forget(animation, node);
    while (animation->states.count <= node.index) {
        if (!rw_array_push(animation->allocator, &animation->states, NULL))
            return NULL;
    }
    size_t placements_size = model ? model->node_count * sizeof(rw_affine) : 0;
    size_t weights_size = model ? model->weight_count * sizeof(float) : 0;
    rw_animator_state *made =
        rw_alloc(animation->allocator, sizeof *made + placements_size + weights_size);
    if (!made)
        return NULL;
    *made = (rw_animator_state){.model_version = model ? model->version : 0,
                                .placements = (rw_affine *)(made + 1),
                                .weights = (float *)((char *)(made + 1) + placements_size)};
    return animation->states.items[node.index] = made;
}

static void start_layer(rw_animator_state *state, const rw_animator *animator, const rw_clip *clip,
                        double fade_seconds) {
    if (fade_seconds <= rounding_slack)
        state->layer_count = 0;
    if (state->layer_count == RW_MAX_LAYERS_IN_PLAY)
        memmove(state->layers, state->layers + 1, --state->layer_count * sizeof(rw_layer));
    bool fades = state->layer_count > 0;
    state->layers[state->layer_count++] = (rw_layer){clip, animator->time, .share = !fades,
                                                     .fade_speed = fades ? 1 / fade_seconds : 0};
    state->clip_hash = rw_hash_text(0, animator->clip);
    state->has_finished = false;
    state->is_posed = false;
}

static rw_layer *top_layer(rw_animator_state *state) {
    return &state->layers[state->layer_count - 1];
}

static double start_of(const rw_clip *clip, const rw_animator *animator) {
    return clip && animator->speed < 0 ? clip->duration : 0;
}

/* A new clip starts from its beginning, unless `time` has been written along with it. */
static void cut_to_named_clip(rw_animation *animation, rw_node node, const rw_model_part *part,
                              rw_animator_state *state, rw_animator *animator) {
    const rw_clip *clip = rw_clip_named(part->model, &(rw_speller){.typed = animator->clip});
    if (!clip && *animator->clip) {
        char message[RW_ANIMATION_FAULT_SIZE];
        rw_describe_missing_clip(part, animator->clip, message);
        rw_animation_complain(animation, RW_ERROR, node, part, "%s", message);
    }
    if (animator->time == (state->layer_count ? top_layer(state)->time : 0))
        animator->time = start_of(clip, animator);
    animator->playing |= state->has_finished;
    start_layer(state, animator, clip, 0);
    /* As of a copy of an animator that has finished, or one whose model has been reloaded. */
    state->has_finished = clip && !animator->playing && !animator->looped && animator->speed > 0 &&
                          animator->time >= clip->duration;
}

/* Brings the state into line with the animator and the model, either of which may have
 * changed. It has no layers if there is no model. NULL when memory runs out. */
static rw_animator_state *catch_up(rw_animation *animation, rw_node node, const rw_model_part *part,
                                   rw_animator *animator) {
    rw_animator_state *state = performance_of(animation, node);
    if (!state || state->model_version != (part ? part->model->version : 0)) {
        state = new_state(animation, node, part ? part->model : NULL);
        if (state && *animator->clip && !rw_animation_renderer(animation, node))
            rw_animation_complain(animation, RW_WARNING, node, NULL,
                                  "an animator needs a mesh_renderer beside it");
    }
    if (!state || !part)
        return state;
    if (state->layer_count == 0 || state->clip_hash != rw_hash_text(0, animator->clip))
        cut_to_named_clip(animation, node, part, state, animator);
    rw_layer *top = top_layer(state);
    if (state->has_finished && animator->playing && animator->time == top->time)
        animator->time = start_of(top->clip, animator);
    state->has_finished &= !animator->playing;
    state->is_posed &= top->time == animator->time;
    top->time = animator->time;
    top->speed = animator->playing ? animator->speed : 0;
    top->looped = animator->looped;
    return state;
}

/* True if the clip has come to an end. */
static bool advance(rw_layer *layer, double seconds) {
    double step = layer->speed * seconds;
    if (!layer->clip || step == 0)
        return false;
    double duration = layer->clip->duration;
    double time = layer->time + step;
    bool has_ended = step > 0 ? time >= duration - rounding_slack : time <= rounding_slack;
    if (has_ended && layer->looped && duration > rounding_slack)
        time -= duration * floor((time + copysign(rounding_slack, step)) / duration);
    else if (has_ended)
        time = step > 0 ? duration : 0;
    /* A loop that runs backward from 0 has only begun. */
    has_ended &= !(layer->looped && (duration <= rounding_slack || (step < 0 && layer->time == 0)));
    layer->time = isfinite(time) ? rw_clamp(time, 0, duration) : 0;
    return has_ended;
}

/* A layer that has faded in wholly hides those before it. */
static void fade(rw_animator_state *state, double seconds) {
    uint32_t first = 0;
    for (uint32_t i = 1; i < state->layer_count; i++) {
        rw_layer *layer = &state->layers[i];
        layer->share = fmin(layer->share + layer->fade_speed * seconds, 1);
        first = layer->share >= 1 - rounding_slack ? i : first;
    }
    state->layer_count -= first;
    memmove(state->layers, state->layers + first, state->layer_count * sizeof(rw_layer));
}

static rw_status announce_end(rw_animation *animation, rw_node node, const rw_layer *layer) {
    rw_value *payload = rw_value_new(&animation->scratch, RW_VALUE_TABLE);
    if (!rw_value_append(payload, "clip",
                         rw_value_new_string(&animation->scratch, layer->clip->name)) ||
        !rw_value_append(payload, "node", rw_value_new_node(&animation->scratch, node)))
        return RW_NO_MEMORY;
    const char *name = layer->looped ? "animation_looped" : "animation_finished";
    return rw_event_emit_to(animation->engine, node, name, payload);
}

static bool make_room(rw_arena *scratch, const rw_model *model, rw_local_pose *pose) {
    *pose = (rw_local_pose){rw_arena_alloc(scratch, model->node_count * sizeof(rw_transform)),
                            rw_arena_alloc(scratch, model->weight_count * sizeof(float)),
                            rw_arena_alloc(scratch, model->node_count * sizeof(bool))};
    return pose->parts && pose->weights && pose->is_moved;
}

static rw_status pose_model(rw_animation *animation, rw_node node, const rw_model *model,
                            rw_animator_state *state) {
    rw_local_pose whole;
    rw_local_pose next;
    if (!make_room(&animation->scratch, model, &whole) ||
        !make_room(&animation->scratch, model, &next))
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < state->layer_count; i++) {
        const rw_layer *layer = &state->layers[i];
        rw_pose_sample(i == 0 ? &whole : &next, model, layer->clip, layer->time);
        if (i > 0)
            rw_pose_blend(&whole, &next, model, layer->share);
    }
    rw_pose_place(&whole, model, state->placements);
    memcpy(state->weights, whole.weights, model->weight_count * sizeof(float));
    state->is_posed = true;
    rw_watches_tell(animation->world, node, animation->pose, RW_WATCH_BOUNDS);
    const rw_model_pose *shown = rw_node_get(animation->world, node, animation->pose);
    if (shown && shown->model_version == model->version)
        return RW_OK;
    rw_model_pose pose = {model->version, state->placements, state->weights};
    return rw_node_set(animation->world, node, animation->pose, &pose);
}

rw_status rw_animator_step(rw_animation *animation, rw_node node, rw_animator *animator,
                           double seconds) {
    const rw_model_part *part = rw_animation_part(animation, node);
    rw_animator_state *state = catch_up(animation, node, part, animator);
    if (!state || !part)
        return state ? RW_OK : RW_NO_MEMORY;
    rw_arena_reset(&animation->scratch);
    bool has_ended = false;
    for (uint32_t i = 0; i < state->layer_count; i++)
        has_ended = advance(&state->layers[i], seconds);
    state->is_posed &= state->layer_count == 1;
    fade(state, seconds);
    const rw_layer *top = top_layer(state);
    state->is_posed &= top->time == animator->time;
    animator->time = top->time;
    if (has_ended && !top->looped) {
        animator->playing = false;
        state->has_finished = true;
    }
    rw_status status = has_ended ? announce_end(animation, node, top) : RW_OK;
    if (status == RW_OK && !state->is_posed)
        status = pose_model(animation, node, part->model, state);
    return status;
}

rw_status rw_animator_crossfade(rw_animation *animation, rw_node node, rw_animator *animator,
                                const rw_clip *clip, double seconds) {
    const char *name = clip->name;
    rw_animator_state *state =
        catch_up(animation, node, rw_animation_part(animation, node), animator);
    if (!state)
        return RW_NO_MEMORY;
    if (top_layer(state)->clip == clip && animator->playing)
        return RW_OK;
    animator->clip = name;
    animator->time = start_of(clip, animator);
    animator->playing = true;
    start_layer(state, animator, clip, seconds);
    return RW_OK;
}
