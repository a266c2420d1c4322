/* Poses a model, and adds each of its primitives to the stage. */
#include "core/base/maths.h"
#include "modules/render/materials.h"
#include "modules/render/solids.h"
#include "rowan/extend/engine.h"

#include <string.h>

enum {
    JOINT_TEXELS = sizeof(rw_joint_matrix) / sizeof(rw_texel),
};

typedef struct figure {
    const rw_bearer *bearer;
    const rw_model *model;
    rw_model_pose pose;
    rw_affine placement; /* of the whole model */
    const rw_look *looks;
    const rw_look *replacement; /* of them all; may be NULL */
    bool casts_shadow;
    const rw_skin *last_skin; /* whose matrices are at `first_joint`, since nodes often share one */
    uint32_t first_joint;
} figure;

rw_deformation rw_stage_deformation(const rw_stage *stage, const rw_drawable *drawable) {
    const rw_texel *texels = stage->poses.items;
    return (rw_deformation){
        drawable->is_skinned ? (const rw_joint_matrix *)(texels + drawable->first_joint) : NULL,
        drawable->primitive->target_count ? (const float *)(texels + drawable->first_weight)
                                          : NULL};
}

/* NULL when memory runs out. */
static void *add_texels(rw_stage *stage, size_t count, uint32_t *first) {
    stage->failed |= !rw_array_reserve(stage->allocator, &stage->poses, stage->poses.count + count);
    if (stage->failed)
        return NULL;
    *first = stage->poses.count;
    stage->poses.count += (uint32_t)count;
    return memset(stage->poses.items + *first, 0, count * sizeof(rw_texel));
}

static void add_joints(rw_stage *stage, figure *posed, const rw_skin *skin) {
    if (!skin || skin->joint_count == 0 || skin == posed->last_skin)
        return;
    posed->last_skin = skin;
    void *room = add_texels(stage, (size_t)skin->joint_count * JOINT_TEXELS, &posed->first_joint);
    if (room)
        rw_skin_matrices(skin, posed->pose.placements, room);
}

static uint32_t add_weights(rw_stage *stage, const figure *posed, const rw_model_node *node) {
    size_t count = node->mesh->target_count;
    uint32_t first = 0;
    void *room = count ? add_texels(stage, (count + 3) / 4, &first) : NULL;
    if (room)
        memcpy(room, posed->pose.weights + node->first_weight, count * sizeof(float));
    return first;
}

static void enclose(const rw_stage *stage, rw_drawable *drawable) {
    rw_deformation bend = rw_stage_deformation(stage, drawable);
    rw_box bounds = rw_deformed_bounds(drawable->primitive, bend);
    rw_vec3 low = rw_vec3_from_floats(bounds.low);
    rw_vec3 half = rw_vec3_times(rw_vec3_subtract(rw_vec3_from_floats(bounds.high), low), 0.5);
    drawable->box = rw_box_within(&drawable->placement, rw_vec3_add(low, half), half);
    drawable->mirrored = rw_affine_is_mirror(&drawable->placement) !=
                         rw_deformation_is_mirror(drawable->primitive, bend);
}

/* A skin puts vertices into the model's space by itself, wherever their node stands. */
static void add_node(rw_stage *stage, figure *posed, uint32_t index) {
    const rw_model_node *node = &posed->model->nodes[index];
    add_joints(stage, posed, node->skin);
    uint32_t first_weight = add_weights(stage, posed, node);
    rw_affine placement = rw_affine_compose(&posed->placement, &posed->pose.placements[index]);
    for (uint32_t i = 0; i < node->mesh->primitive_count && !stage->failed; i++) {
        const rw_primitive *primitive = &node->mesh->primitives[i];
        const rw_look *base =
            posed->replacement ? posed->replacement : &posed->looks[primitive->material];
        bool is_skinned = rw_is_skinned(node, primitive);
        rw_drawable drawable = {.placement = is_skinned ? posed->placement : placement,
                                .look = rw_stage_look(stage, posed->bearer, base),
                                .mesh.kind = RW_MESH_PRIMITIVE,
                                .casts_shadow = posed->casts_shadow,
                                .is_skinned = is_skinned,
                                .cap = 1,
                                .primitive = primitive,
                                .model_version = posed->model->version,
                                .first_joint = posed->first_joint,
                                .first_weight = first_weight};
        enclose(stage, &drawable);
        rw_stage_add(stage, posed->bearer, &drawable);
    }
}

static void add_placeholder(rw_stage *stage, const rw_bearer *bearer) {
    rw_bearer plain = {bearer->node, bearer->placement, rw_default_color, NULL};
    rw_affine box = rw_box_within(bearer->placement, (rw_vec3){0}, (rw_vec3){0.5, 0.5, 0.5});
    rw_stage_add(stage, &plain,
                 &(rw_drawable){.box = box,
                                .placement = box,
                                .look = rw_look_of_failure(),
                                .mesh.kind = RW_MESH_CUBE,
                                .mirrored = rw_affine_is_mirror(&box),
                                .cap = 1});
}

/* Equal strings of components are one string. */
static void look_up(rw_stage *stage, const char *path) {
    if (path == stage->last_path)
        return;
    stage->last_path = path;
    stage->last_part = rw_model_part_get(rw_engine_assets(stage->engine), path);
    stage->last_looks =
        stage->last_part ? rw_looks_of_model(stage->engine, stage->last_part) : NULL;
}

void rw_stage_add_model(rw_stage *stage, const rw_bearer *bearer,
                        const rw_mesh_renderer *renderer) {
    if (!renderer->visible || !renderer->mesh || !*renderer->mesh)
        return;
    look_up(stage, renderer->mesh);
    const rw_model_part *part = stage->last_part;
    if (!part || !stage->last_looks) {
        add_placeholder(stage, bearer);
        return;
    }
    figure posed = {.bearer = bearer,
                    .model = part->model,
                    .pose = rw_pose_of_node(stage->engine, bearer->node, part->model),
                    .placement = *bearer->placement,
                    .looks = stage->last_looks,
                    .replacement = rw_material_file_get(stage->engine, renderer->material),
                    .casts_shadow = renderer->cast_shadow};
    if (renderer->centered)
        posed.placement.position = rw_affine_point(bearer->placement, rw_model_part_centring(part));
    for (uint32_t i = part->first_node; i < part->first_node + part->node_count; i++) {
        if (part->model->nodes[i].mesh)
            add_node(stage, &posed, i);
    }
}

const rw_look *rw_first_look_of(rw_engine *engine, const rw_mesh_renderer *renderer) {
    const rw_look *file = rw_material_file_get(engine, renderer->material);
    if (file || !*renderer->mesh)
        return file;
    const rw_model_part *part = rw_model_part_get(rw_engine_assets(engine), renderer->mesh);
    const rw_look *looks = part ? rw_looks_of_model(engine, part) : NULL;
    for (uint32_t i = 0; looks && i < part->node_count; i++) {
        const rw_model_node *node = &part->model->nodes[part->first_node + i];
        if (node->mesh && node->mesh->primitive_count > 0)
            return &looks[node->mesh->primitives[0].material];
    }
    return NULL;
}
