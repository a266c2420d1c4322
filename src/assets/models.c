/* Finds the part of a model that a path means, and joins its meshes into one set of triangles. */
#include "rowan/extend/models.h"

#include "assets/cache.h"
#include "core/base/maths.h"
#include "core/base/spelling.h"
#include "rowan/extend/poses.h"

#include <float.h>
#include <string.h>
#include <strings.h>

const uint8_t rw_stream_widths[RW_STREAM_COUNT] = {3, 3, 4, 2, 2, 4, 4, 4};

rw_uv_transform rw_uv_transform_of(rw_vec2 scale, double radians, rw_vec2 offset) {
    double cosine = cos(radians);
    double sine = sin(radians);
    return (rw_uv_transform){
        {{(float)(cosine * scale.x), (float)(sine * scale.y), (float)offset.x},
         {(float)(-sine * scale.x), (float)(cosine * scale.y), (float)offset.y}}};
}

rw_box rw_box_empty(void) {
    return (rw_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

void rw_box_add(rw_box *box, rw_vec3f point) {
    rw_vec3f low = box->low;
    rw_vec3f high = box->high;
    box->low = (rw_vec3f){fminf(low.x, point.x), fminf(low.y, point.y), fminf(low.z, point.z)};
    box->high = (rw_vec3f){fmaxf(high.x, point.x), fmaxf(high.y, point.y), fmaxf(high.z, point.z)};
}

/* One pass over the vertices of a part at rest. The two arrays are NULL to measure it alone. */
typedef struct joining {
    rw_asset_job *job;
    const rw_model *model;
    rw_vec3f *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    rw_box bounds;
    RW_ARRAY(rw_joint_matrix) joints;
} joining;

static void add_indices(joining *join, const rw_primitive *primitive, bool is_turned_over) {
    for (size_t i = 0; i < primitive->triangle_count; i++) {
        const uint32_t *from = primitive->indices + 3 * i;
        uint32_t *to = join->indices + 3 * (size_t)join->triangle_count++;
        to[0] = join->vertex_count + from[0];
        to[1] = join->vertex_count + from[is_turned_over ? 2 : 1];
        to[2] = join->vertex_count + from[is_turned_over ? 1 : 2];
    }
}

/* False if a vertex lands beyond what floats hold. */
static bool add_primitive(joining *join, uint32_t index, const rw_primitive *primitive) {
    const rw_model_node *node = &join->model->nodes[index];
    const rw_affine *placement = &join->model->rest.placements[index];
    rw_deformation bend = {rw_is_skinned(node, primitive) ? join->joints.items : NULL,
                           join->model->rest.weights + node->first_weight};
    if (join->indices)
        add_indices(join, primitive,
                    bend.joints ? rw_deformation_is_mirror(primitive, bend)
                                : rw_affine_is_mirror(placement));
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        rw_vec3 exact = rw_deformed_position(primitive, bend, i);
        if (!bend.joints)
            exact = rw_affine_point(placement, exact);
        if (!(rw_vec3_length(exact) < FLT_MAX / 2))
            return false;
        rw_box_add(&join->bounds, rw_vec3_to_floats(exact));
        if (join->vertices)
            join->vertices[join->vertex_count++] = rw_vec3_to_floats(exact);
    }
    return true;
}

static rw_status add_node(joining *join, uint32_t index) {
    const rw_model_node *node = &join->model->nodes[index];
    if (!node->mesh)
        return RW_OK;
    if (node->skin) {
        if (!rw_array_reserve(join->job->arena->allocator, &join->joints, node->skin->joint_count))
            return RW_NO_MEMORY;
        rw_skin_matrices(node->skin, join->model->rest.placements, join->joints.items);
    }
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        if (!add_primitive(join, index, &node->mesh->primitives[i]))
            return rw_asset_fail(join->job, "the node '%s' puts a vertex too far out", node->name);
    }
    return RW_OK;
}

static rw_status join_part(joining *join, const rw_model_part *part) {
    join->model = part->model;
    join->bounds = rw_box_empty();
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < part->node_count; i++)
        status = add_node(join, part->first_node + i);
    if (part->vertex_count == 0)
        join->bounds = (rw_box){0};
    rw_array_free(join->job->arena->allocator, &join->joints);
    return status;
}

/* Many nodes may share a mesh, so a small file can make a huge model. Morph targets and joints cost
 * what vertices do. */
static rw_status count_part(rw_asset_job *job, rw_model_part *part) {
    uint64_t work = 0;
    uint64_t triangle_count = 0;
    for (uint32_t i = 0; i < part->node_count; i++) {
        const rw_model_node *node = &part->model->nodes[part->first_node + i];
        work += node->skin ? node->skin->joint_count : 0;
        for (uint32_t j = 0; node->mesh && j < node->mesh->primitive_count; j++) {
            const rw_primitive *primitive = &node->mesh->primitives[j];
            part->vertex_count += primitive->vertex_count;
            work += (uint64_t)primitive->vertex_count * (1 + primitive->target_count);
            triangle_count += primitive->triangle_count;
        }
        if (work > RW_MAX_MODEL_SIZE || triangle_count > RW_MAX_MODEL_SIZE)
            return rw_asset_fail(job, "it has more than %d vertices or triangles",
                                 RW_MAX_MODEL_SIZE);
    }
    part->triangle_count = (uint32_t)triangle_count;
    return RW_OK;
}

static rw_status choose_nodes(rw_asset_job *job, const char *name, rw_model_part *part) {
    const rw_model *model = part->model;
    part->node_count = model->shown_count;
    if (!*name)
        return RW_OK;
    rw_speller speller = {.typed = name};
    for (uint32_t i = 0; i < model->node_count; i++) {
        part->first_node = i;
        part->node_count = model->nodes[i].subtree_size;
        if (strcmp(model->nodes[i].name, name) == 0)
            return RW_OK;
        rw_speller_offer(&speller, model->nodes[i].name);
    }
    return rw_asset_fail(job, "it has no node or mesh named '%s'%s", name,
                         rw_speller_hint(&speller));
}

static bool follows(const char *path, const char *at, const char *extension) {
    size_t length = strlen(extension);
    return (size_t)(at - path) >= length && strncasecmp(at - length, extension, length) == 0;
}

/* Only a `#` after the extension starts a name: a folder may have one too. */
static size_t file_length(const char *path) {
    for (const char *mark = strchr(path, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (follows(path, mark, ".glb") || follows(path, mark, ".gltf"))
            return (size_t)(mark - path);
    }
    return strlen(path);
}

static rw_status refuse_model(rw_asset_job *job) {
    return rw_asset_fail(job, "the engine was made without a plugin that reads models");
}

const rw_model *rw_model_get(rw_assets *assets, const char *file, const char *named_as) {
    static const rw_asset_kind unread = {.noun = "model", .load = refuse_model};
    const rw_asset_kind *kind = assets->model_kind;
    return rw_asset_get(assets, kind ? kind : &unread, file, named_as);
}

static rw_status load_part(rw_asset_job *job) {
    size_t length = file_length(job->path);
    rw_model_part part = {.path = job->path, .file = rw_arena_text(job->arena, job->path, length)};
    if (!part.file)
        return RW_NO_MEMORY;
    part.model = rw_model_get(job->assets, part.file, job->path);
    job->is_reported = !part.model;
    if (!part.model)
        return RW_INVALID;
    joining join = {.job = job};
    rw_status status = choose_nodes(job, job->path + length + (job->path[length] == '#'), &part);
    if (status == RW_OK)
        status = count_part(job, &part);
    if (status == RW_OK)
        status = join_part(&join, &part);
    part.bounds = join.bounds;
    job->result = status == RW_OK ? rw_arena_copy(job->arena, &part, sizeof part) : NULL;
    return status == RW_OK && !job->result ? RW_NO_MEMORY : status;
}

const rw_model_part *rw_model_part_get(rw_assets *assets, const char *path) {
    static const rw_asset_kind kind = {.noun = "model", .load = load_part};
    return path && *path ? rw_asset_get(assets, &kind, path, path) : NULL;
}

rw_vec3 rw_model_part_centring(const rw_model_part *part) {
    rw_box box = part->bounds;
    return rw_vec3_times(rw_vec3_add(rw_vec3_from_floats(box.low), rw_vec3_from_floats(box.high)),
                         -0.5);
}

static rw_status load_triangles(rw_asset_job *job) {
    const rw_model_part *part = rw_model_part_get(job->assets, job->path);
    job->is_reported = !part;
    if (!part)
        return RW_INVALID;
    joining join = {
        .job = job,
        .vertices = rw_arena_alloc(job->arena, part->vertex_count * sizeof(rw_vec3f)),
        .indices = rw_arena_alloc(job->arena, (size_t)part->triangle_count * 3 * sizeof(uint32_t))};
    rw_triangles triangles = {join.vertices,        join.indices,     part->vertex_count,
                              part->triangle_count, part->bounds.low, part->bounds.high};
    job->result = rw_arena_copy(job->arena, &triangles, sizeof triangles);
    return job->result && join.vertices && join.indices ? join_part(&join, part) : RW_NO_MEMORY;
}

const rw_triangles *rw_geometry_model(rw_assets *assets, const char *path) {
    static const rw_asset_kind kind = {.noun = "model", .load = load_triangles};
    return path && *path ? rw_asset_get(assets, &kind, path, path) : NULL;
}

void rw_models_set_loader(rw_assets *assets, const rw_asset_kind *kind) {
    assets->model_kind = kind;
}
