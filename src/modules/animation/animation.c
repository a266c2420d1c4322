/* The components, and the systems that run them. */
#include "modules/animation/animation.h"

#include "modules/animation/state.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"

#include <stdio.h>

static const rw_property animator_properties[] = {
    {"clip", RW_TYPE_STRING, offsetof(rw_animator, clip), RW_PROPERTY_SHORTHAND,
     .doc = "The name of one of the model's clips; none means its first. Writing it cuts to that "
            "clip, and `anim.crossfade` blends."},
    {"playing", RW_TYPE_BOOL, offsetof(rw_animator, playing),
     .doc = "False holds the pose. It becomes false at the end of a clip that is not looped."},
    {"speed", RW_TYPE_FLOAT, offsetof(rw_animator, speed), .doc = "Below 0, it runs backward."},
    {"looped", RW_TYPE_BOOL, offsetof(rw_animator, looped),
     .doc = "At the clip's end, the node gets the event `animation_looped`, or else "
            "`animation_finished`."},
    {"time", RW_TYPE_FLOAT, offsetof(rw_animator, time), RW_PROPERTY_MIN,
     .doc = "How far into the clip it is, in seconds."},
};

static const rw_property attachment_properties[] = {
    {"bone", RW_TYPE_STRING, offsetof(rw_bone_attachment, bone), RW_PROPERTY_SHORTHAND,
     .doc = "The name of a joint, or of any other node, of the parent's model."},
    {"offset", RW_TYPE_VEC3, offsetof(rw_bone_attachment, offset),
     .doc = "The node's position within the bone."},
    {"rotation_degrees", RW_TYPE_VEC3, offsetof(rw_bone_attachment, rotation_degrees),
     .doc = "Its turn within the bone."},
    {"scale", RW_TYPE_VEC3, offsetof(rw_bone_attachment, scale),
     .doc = "Its scale within the bone."},
};

const rw_mesh_renderer *rw_animation_renderer(const rw_animation *animation, rw_node node) {
    return rw_node_get(animation->world, node,
                       rw_engine_builtin(animation->engine, RW_BUILTIN_MESH_RENDERER));
}

const rw_model_part *rw_animation_part(rw_animation *animation, rw_node node) {
    const rw_mesh_renderer *renderer = rw_animation_renderer(animation, node);
    return renderer ? rw_model_part_get(rw_engine_assets(animation->engine), renderer->mesh) : NULL;
}

void rw_animation_complain(const rw_animation *animation, rw_severity severity, rw_node node,
                           const rw_model_part *part, const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    rw_location origin = {0};
    if (part)
        origin = rw_assets_origin(rw_engine_assets(animation->engine), part->path);
    rw_report(rw_engine_diagnostics(animation->engine), severity, origin, "node '%s': %s",
              rw_node_name(animation->world, node), message);
}

static void step_animator(rw_animation *animation, rw_node node, rw_animator *animator,
                          double seconds) {
    if (rw_animator_step(animation, node, animator, seconds) == RW_NO_MEMORY)
        rw_animation_complain(animation, RW_ERROR, node, NULL, "out of memory for its animation");
}

static void step_batch(rw_world *world, const rw_batch *batch, void *user) {
    rw_animation *animation = user;
    rw_animator *animators = batch->columns[0];
    double seconds = rw_engine_time(animation->engine)->dt;
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        step_animator(animation, node, &animators[row],
                      rw_engine_runs(animation->engine, node) ? seconds : 0);
    }
}

/* What an attachment remembers is no property, so writing it is not a change to hear of. */
static void follow_batch(rw_world *world, const rw_batch *batch, void *animation) {
    rw_bone_attachment *attachments = batch->columns[0];
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        rw_attachment_follow(animation, batch->nodes.items[row], &attachments[row]);
}

static void animate(rw_engine *engine, double seconds, void *user) {
    rw_animation *animation = user;
    (void)engine, (void)seconds;
    rw_query_each(animation->animators, step_batch, animation);
    rw_query_each(animation->attachments, follow_batch, animation);
    rw_watch_take(animation->new_animators);
    rw_watch_take(animation->new_attachments);
}

static void pose_batch(rw_world *world, const rw_batch *batch, void *animation) {
    rw_animator *animators = batch->columns[0];
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        step_animator(animation, batch->nodes.items[row], &animators[row], 0);
}

/* What has been spawned or changed since the frame's animation would otherwise be drawn at rest. */
static void pose_latecomers(rw_engine *engine, double seconds, void *user) {
    rw_animation *animation = user;
    (void)engine, (void)seconds;
    bool has_animators = rw_watch_take(animation->new_animators).count > 0;
    if (has_animators)
        rw_query_each(animation->animators, pose_batch, animation);
    if (rw_watch_take(animation->new_attachments).count > 0 || has_animators)
        rw_query_each(animation->attachments, follow_batch, animation);
}

static void forget(rw_world *world, rw_node node, void *data, void *animation) {
    (void)world, (void)data;
    rw_animator_forget(animation, node);
}

/* A model that is swapped out and back in while its node is inactive goes on where it was. */
static void list_held(rw_assets *assets, void *user) {
    const rw_animation *animation = user;
    for (uint32_t i = 0; i < animation->states.count; i++) {
        const rw_animator_state *state = animation->states.items[i];
        for (uint32_t j = 0; state && j < state->layer_count; j++)
            rw_asset_hold(assets, state->layers[j].clip);
    }
}

static rw_status register_components(rw_animation *animation) {
    static const rw_animator playing = {.playing = true, .looped = true, .speed = 1};
    static const rw_bone_attachment unscaled = {.scale = {1, 1, 1}};
    const rw_component_def animator = {
        .key = "animator",
        .doc = "Plays the clips of the node's `mesh_renderer`.",
        RW_STRUCT(playing, animator_properties),
        .defaults = &playing,
        .detach = forget,
        .user = animation,
    };
    static const rw_component_def attachment = {
        .key = "bone_attachment",
        .doc = "Writes the node's transform in each frame, so that it rides on a bone.",
        RW_STRUCT(unscaled, attachment_properties),
        .defaults = &unscaled,
    };
    animation->pose = rw_engine_builtin(animation->engine, RW_BUILTIN_MODEL_POSE);
    rw_status status = animation->pose ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_engine_register_builtin(animation->engine, RW_BUILTIN_ANIMATOR, &animator,
                                            &animation->animator);
    if (status == RW_OK)
        status = rw_engine_register_builtin(animation->engine, RW_BUILTIN_BONE_ATTACHMENT,
                                            &attachment, &animation->attachment);
    return status;
}

static rw_status follow(rw_world *world, rw_term term, rw_query **query, rw_watch **watch) {
    rw_status status = rw_query_create(world, &term, 1, query);
    return status == RW_OK ? rw_watch_create(world, term.component, RW_WATCH_VALUE, watch) : status;
}

static rw_status setup(rw_engine *engine, void *state) {
    rw_animation *animation = state;
    rw_world *world = rw_engine_world(engine);
    const rw_allocator *allocator = rw_engine_allocator(engine);
    *animation = (rw_animation){engine, world, allocator, .scratch.allocator = allocator};
    const rw_system_def systems[] = {
        {"animation", RW_PHASE_ANIMATION, animate, animation, .when_paused = true},
        {"animation", RW_PHASE_DRAW, pose_latecomers, animation, .when_paused = true}};
    rw_status status = register_components(animation);
    if (status == RW_OK)
        status = follow(world, (rw_term){animation->animator, .writes = true},
                        &animation->animators, &animation->new_animators);
    if (status == RW_OK)
        status = follow(world, (rw_term){.component = animation->attachment},
                        &animation->attachments, &animation->new_attachments);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){list_held, .user = animation});
    if (status == RW_OK)
        status = rw_animation_add_checks(animation);
    for (size_t i = 0; status == RW_OK && i < RW_COUNT(systems); i++)
        status = rw_engine_add_system(engine, &systems[i]);
    return status == RW_OK ? rw_animation_add_operations(animation) : status;
}

static void teardown(rw_engine *engine, void *state) {
    rw_animation *animation = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    for (uint32_t i = 0; i < animation->states.count; i++)
        rw_free(allocator, animation->states.items[i]);
    rw_array_free(allocator, &animation->states);
    rw_arena_free(&animation->scratch);
}

const rw_plugin rw_animation_plugin = {"animation", sizeof(rw_animation), setup, teardown};
