/* Poses a model, and adds each of its primitives to the render list. */
#include "core/base/maths.h"
#include "modules/render/list/solids.h"
#include "modules/render/materials/materials.h"
#include "rowan/extend/engine.h"

#include <string.h>

enum {
    JOINT_TEXELS = sizeof(rw_joint_matrix) / sizeof(rw_texel),
};

typedef struct figure {
    const rw_solid_node *owner;
    const rw_model *model;
    rw_model_pose pose;
    rw_affine placement; /* of the whole model */
    const rw_resolved_material *materials;
    const rw_resolved_material *replacement; /* of them all; may be NULL */
    bool casts_shadow;
    const rw_skin *last_skin; /* whose matrices are at `first_joint`, since nodes often share one */
    uint32_t first_joint;
} figure;

rw_deformation rw_render_list_deformation(const rw_render_list *list, const rw_drawable *drawable) {
    const rw_texel *texels = list->poses.items;
    return (rw_deformation){
        drawable->is_skinned ? (const rw_joint_matrix *)(texels + drawable->first_joint) : NULL,
        drawable->primitive->target_count ? (const float *)(texels + drawable->first_weight)
                                          : NULL};
}

/* NULL when memory runs out. */
static void *add_texels(rw_render_list *list, size_t count, uint32_t *first) {
    list->failed |= !rw_array_reserve(list->allocator, &list->poses, list->poses.count + count);
    if (list->failed)
        return NULL;
    *first = list->poses.count;
    list->poses.count += (uint32_t)count;
    return memset(list->poses.items + *first, 0, count * sizeof(rw_texel));
}

static void add_joints(rw_render_list *list, figure *posed, const rw_skin *skin) {
    if (!skin || skin->joint_count == 0 || skin == posed->last_skin)
        return;
    posed->last_skin = skin;
    void *room = add_texels(list, (size_t)skin->joint_count * JOINT_TEXELS, &posed->first_joint);
    if (room)
        rw_skin_matrices(skin, posed->pose.placements, room);
}

static uint32_t add_weights(rw_render_list *list, const figure *posed, const rw_model_node *node) {
    size_t count = node->mesh->target_count;
    uint32_t first = 0;
    void *room = count ? add_texels(list, (count + 3) / 4, &first) : NULL;
    if (room)
        memcpy(room, posed->pose.weights + node->first_weight, count * sizeof(float));
    return first;
}

static void enclose(const rw_render_list *list, rw_drawable *drawable) {
    rw_deformation bend = rw_render_list_deformation(list, drawable);
    rw_box bounds = rw_deformed_bounds(drawable->primitive, bend);
    rw_vec3 low = rw_vec3_from_floats(bounds.low);
    rw_vec3 half = rw_vec3_times(rw_vec3_subtract(rw_vec3_from_floats(bounds.high), low), 0.5);
    drawable->box = rw_box_within(&drawable->placement, rw_vec3_add(low, half), half);
    drawable->mirrored = rw_affine_is_mirror(&drawable->placement) !=
                         rw_deformation_is_mirror(drawable->primitive, bend);
}

/* A skin puts vertices into the model's space by itself, wherever their node stands. */
static void add_node(rw_render_list *list, figure *posed, uint32_t index) {
    const rw_model_node *node = &posed->model->nodes[index];
    add_joints(list, posed, node->skin);
    uint32_t first_weight = add_weights(list, posed, node);
    uint32_t pose = 0;
    rw_texel *firsts = node->skin || node->mesh->target_count ? add_texels(list, 1, &pose) : NULL;
    if (firsts)
        *firsts = (rw_texel){{(float)posed->first_joint, (float)first_weight}};
    rw_affine placement = rw_affine_compose(&posed->placement, &posed->pose.placements[index]);
    for (uint32_t i = 0; i < node->mesh->primitive_count && !list->failed; i++) {
        const rw_primitive *primitive = &node->mesh->primitives[i];
        const rw_resolved_material *base =
            posed->replacement ? posed->replacement : &posed->materials[primitive->material];
        bool is_skinned = rw_is_skinned(node, primitive);
        rw_drawable drawable = {.placement = is_skinned ? posed->placement : placement,
                                .resolved = rw_render_list_material(list, posed->owner, base),
                                .mesh.kind = RW_MESH_PRIMITIVE,
                                .casts_shadow = posed->casts_shadow,
                                .is_skinned = is_skinned,
                                .cap = 1,
                                .primitive = primitive,
                                .model_version = posed->model->version,
                                .first_joint = posed->first_joint,
                                .first_weight = first_weight,
                                .pose = pose};
        enclose(list, &drawable);
        rw_render_list_add(list, posed->owner, RW_SOLID_MODEL, &drawable);
    }
}

static void add_placeholder(rw_render_list *list, const rw_solid_node *owner) {
    rw_solid_node plain = {owner->node, owner->placement, rw_default_color, NULL};
    rw_affine box = rw_box_within(owner->placement, (rw_vec3){0}, (rw_vec3){0.5, 0.5, 0.5});
    rw_render_list_add(list, &plain, RW_SOLID_MODEL,
                       &(rw_drawable){.box = box,
                                      .placement = box,
                                      .resolved = rw_material_of_failure(),
                                      .mesh.kind = RW_MESH_CUBE,
                                      .mirrored = rw_affine_is_mirror(&box),
                                      .cap = 1});
}

/* Equal strings of components are one string. */
static void look_up(rw_render_list *list, const char *path) {
    if (path == list->last_path)
        return;
    list->last_path = path;
    list->last_part = rw_model_part_get(rw_engine_assets(list->engine), path);
    list->last_materials =
        list->last_part ? rw_materials_of_model(list->engine, list->last_part) : NULL;
}

void rw_render_list_add_model(rw_render_list *list, const rw_solid_node *owner,
                              const rw_mesh_renderer *renderer) {
    if (!renderer->visible || !renderer->mesh || !*renderer->mesh)
        return;
    look_up(list, renderer->mesh);
    const rw_model_part *part = list->last_part;
    if (!part || !list->last_materials) {
        add_placeholder(list, owner);
        return;
    }
    figure posed = {.owner = owner,
                    .model = part->model,
                    .pose = rw_pose_of_node(list->engine, owner->node, part->model),
                    .placement = *owner->placement,
                    .materials = list->last_materials,
                    .replacement = rw_material_file_get(list->engine, renderer->material),
                    .casts_shadow = renderer->cast_shadow};
    if (renderer->centered)
        posed.placement.position = rw_affine_point(owner->placement, rw_model_part_centring(part));
    for (uint32_t i = part->first_node; i < part->first_node + part->node_count; i++) {
        if (part->model->nodes[i].mesh)
            add_node(list, &posed, i);
    }
}

const rw_resolved_material *rw_first_material_of(rw_engine *engine,
                                                 const rw_mesh_renderer *renderer) {
    const rw_resolved_material *file = rw_material_file_get(engine, renderer->material);
    if (file || !*renderer->mesh)
        return file;
    const rw_model_part *part = rw_model_part_get(rw_engine_assets(engine), renderer->mesh);
    const rw_resolved_material *materials = part ? rw_materials_of_model(engine, part) : NULL;
    for (uint32_t i = 0; materials && i < part->node_count; i++) {
        const rw_model_node *node = &part->model->nodes[part->first_node + i];
        if (node->mesh && node->mesh->primitive_count > 0)
            return &materials[node->mesh->primitives[0].material];
    }
    return NULL;
}
