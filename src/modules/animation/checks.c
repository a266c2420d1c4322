/* Names of clips and bones that a model does not have. */
#include "modules/animation/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/node_checks.h"

#include <stdio.h>

void rw_describe_missing_clip(const rw_model_part *part, const char *name,
                              char message[RW_ANIMATION_FAULT_SIZE]) {
    rw_speller speller = {.typed = name};
    rw_clip_named(part->model, &speller);
    snprintf(message, RW_ANIMATION_FAULT_SIZE, "the model '%.300s' has no clip '%.200s'%.300s",
             part->file, name, rw_speller_hint(&speller));
}

void rw_describe_missing_bone(const rw_model_part *part, const char *name,
                              char message[RW_ANIMATION_FAULT_SIZE]) {
    rw_speller speller = {.typed = name};
    for (uint32_t i = 0; i < part->model->node_count; i++)
        rw_speller_offer(&speller, part->model->nodes[i].name);
    snprintf(message, RW_ANIMATION_FAULT_SIZE, "the model '%.300s' has no bone '%.200s'%.300s",
             part->file, name, rw_speller_hint(&speller));
}

static const rw_model_part *part_of(const rw_checked_node *node, uint32_t index) {
    const rw_mesh_renderer *renderer = rw_checked_component(node, index, RW_BUILTIN_MESH_RENDERER);
    const char *mesh = renderer ? renderer->mesh : "";
    return node->has_file(node, mesh) ? rw_model_part_get(rw_engine_assets(node->engine), mesh)
                                      : NULL;
}

static void check_animator(const rw_checked_node *node, const void *data, void *user) {
    (void)user;
    const char *clip = ((const rw_animator *)data)->clip;
    const rw_model_part *part = *clip ? part_of(node, node->index) : NULL;
    if (!part || rw_clip_named(part->model, &(rw_speller){.typed = clip}))
        return;
    char message[RW_ANIMATION_FAULT_SIZE];
    rw_describe_missing_clip(part, clip, message);
    node->report(node, clip, message);
}

static void check_attachment(const rw_checked_node *node, const void *data, void *user) {
    (void)user;
    const char *bone = ((const rw_bone_attachment *)data)->bone;
    const rw_model_part *part = *bone ? part_of(node, rw_checked_parent(node, node->index)) : NULL;
    if (!part || rw_bone_named(part->model, bone) != RW_NO_INDEX)
        return;
    char message[RW_ANIMATION_FAULT_SIZE];
    rw_describe_missing_bone(part, bone, message);
    node->report(node, bone, message);
}

rw_status rw_animation_add_checks(rw_animation *animation) {
    const rw_node_check clips = {animation->animator, .run = check_animator};
    const rw_node_check bones = {animation->attachment, .run = check_attachment};
    rw_status status = rw_engine_add_node_check(animation->engine, &clips);
    return status == RW_OK ? rw_engine_add_node_check(animation->engine, &bones) : status;
}
