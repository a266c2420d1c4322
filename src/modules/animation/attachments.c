/* Keeps nodes on the bones of their parents' models. */
#include "core/base/maths.h"
#include "modules/animation/state.h"
#include "rowan/extend/poses.h"
#include "rowan/node.h"
#include "rowan/transform.h"

#include <string.h>

int32_t rw_bone_named(const rw_model *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0)
            return (int32_t)i;
    }
    return RW_NO_INDEX;
}

static bool find_bone(const rw_model *model, rw_bone_attachment *attachment) {
    uint32_t known = attachment->known_index;
    if (known >= model->node_count || strcmp(model->nodes[known].name, attachment->bone) != 0)
        attachment->known_index = (uint32_t)rw_bone_named(model, attachment->bone);
    return attachment->known_index < model->node_count;
}

static void complain_of_bone(const rw_animation *animation, rw_node node, const rw_model_part *part,
                             const char *bone) {
    char message[RW_ANIMATION_FAULT_SIZE];
    rw_describe_missing_bone(part, bone, message);
    rw_animation_complain(animation, RW_ERROR, node, part, "%s", message);
}

static rw_affine bone_within_node(const rw_animation *animation, rw_node bearer,
                                  const rw_model_part *part, uint32_t bone) {
    rw_affine placement = rw_pose_of_node(animation->engine, bearer, part->model).placements[bone];
    if (rw_animation_renderer(animation, bearer)->centered)
        placement.position = rw_vec3_add(placement.position, rw_model_part_centring(part));
    return placement;
}

/* A bone that stands still writes nothing, so that what watches the node can rest. */
static void place(rw_world *world, rw_node node, const rw_bone_attachment *attachment,
                  const rw_affine *bone) {
    rw_transform fit = {attachment->offset,
                        rw_quat_from_euler(rw_vec3_times(attachment->rotation_degrees, RW_DEGREE)),
                        rw_vec3_to_floats(attachment->scale)};
    rw_affine offset = rw_affine_of_transform(&fit);
    rw_affine whole = rw_affine_compose(bone, &offset);
    const rw_vec3 axes[] = {rw_vec3_from_floats(whole.x_axis), rw_vec3_from_floats(whole.y_axis),
                            rw_vec3_from_floats(whole.z_axis)};
    fit.position = whole.position;
    rw_fit_axes(axes, &fit);
    rw_transform now = rw_node_transform(world, node);
    if (!rw_transform_equal(&fit, &now))
        rw_node_set_transform(world, node, &fit);
}

void rw_attachment_follow(rw_animation *animation, rw_node node, rw_bone_attachment *attachment) {
    rw_node parent = rw_node_parent(animation->world, node);
    const rw_model_part *part = rw_animation_part(animation, parent);
    if (!*attachment->bone)
        return;
    if (part && find_bone(part->model, attachment)) {
        rw_affine bone = bone_within_node(animation, parent, part, attachment->known_index);
        place(animation->world, node, attachment, &bone);
        attachment->has_complained = false;
        return;
    }
    /* A node may be dropped from a hand and keep its attachment, so a parent without a model is no
     * fault. */
    if (part && !attachment->has_complained)
        complain_of_bone(animation, node, part, attachment->bone);
    attachment->has_complained = part != NULL;
}
