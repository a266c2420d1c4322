/* Joins the meshes of a model, or of a named part of it, into one set of triangles. */
#include "runtime/geometry_model.h"

#include "base/maths.h"
#include "runtime/state.h"

#include <float.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct joining {
    rw_triangles *triangles;
    rw_vec3f *vertices;
    uint32_t *indices;
} joining;

static bool is_mirror(const rw_affine *affine) {
    rw_vec3 normal =
        rw_vec3_cross(rw_vec3_from_floats(affine->x_axis), rw_vec3_from_floats(affine->y_axis));
    return rw_vec3_dot(normal, rw_vec3_from_floats(affine->z_axis)) < 0;
}

static void add_indices(joining *join, const rw_model_node *node) {
    uint32_t first = join->triangles->vertex_count;
    bool is_turned_over = is_mirror(&node->placement);
    for (size_t i = 0; i < node->mesh->triangle_count; i++) {
        const uint32_t *from = node->mesh->indices + 3 * i;
        uint32_t *to = join->indices + 3 * (size_t)join->triangles->triangle_count++;
        to[0] = first + from[0];
        to[1] = first + from[is_turned_over ? 2 : 1];
        to[2] = first + from[is_turned_over ? 1 : 2];
    }
}

/* False if one lands beyond what floats hold. */
static bool add_vertices(joining *join, const rw_model_node *node) {
    rw_vec3f *low = &join->triangles->low;
    rw_vec3f *high = &join->triangles->high;
    for (uint32_t i = 0; i < node->mesh->vertex_count; i++) {
        rw_vec3 exact =
            rw_affine_point(&node->placement, rw_vec3_from_floats(node->mesh->vertices[i]));
        if (!(rw_vec3_length(exact) < FLT_MAX / 2))
            return false;
        rw_vec3f point = rw_vec3_to_floats(exact);
        if (join->triangles->vertex_count == 0)
            *low = *high = point;
        *low = (rw_vec3f){fminf(low->x, point.x), fminf(low->y, point.y), fminf(low->z, point.z)};
        *high =
            (rw_vec3f){fmaxf(high->x, point.x), fmaxf(high->y, point.y), fmaxf(high->z, point.z)};
        join->vertices[join->triangles->vertex_count++] = point;
    }
    return true;
}

static rw_status make_room(rw_asset_job *job, const rw_model_node *nodes, uint32_t count,
                           joining *join) {
    uint64_t vertex_count = 0;
    uint64_t triangle_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vertex_count += nodes[i].mesh ? nodes[i].mesh->vertex_count : 0;
        triangle_count += nodes[i].mesh ? nodes[i].mesh->triangle_count : 0;
    }
    if (vertex_count > RW_MAX_MODEL_SIZE || triangle_count > RW_MAX_MODEL_SIZE) {
        rw_asset_fail(job, "it has more than %d vertices or triangles", RW_MAX_MODEL_SIZE);
        return RW_LIMIT;
    }
    join->triangles = rw_arena_alloc(job->arena, sizeof *join->triangles);
    join->vertices = rw_arena_alloc(job->arena, vertex_count * sizeof(rw_vec3f));
    join->indices = rw_arena_alloc(job->arena, triangle_count * 3 * sizeof(uint32_t));
    return join->triangles && join->vertices && join->indices ? RW_OK : RW_NO_MEMORY;
}

static rw_status join_nodes(rw_asset_job *job, const rw_model_node *nodes, uint32_t count) {
    joining join;
    rw_status status = make_room(job, nodes, count, &join);
    if (status != RW_OK)
        return status;
    *join.triangles = (rw_triangles){.vertices = join.vertices, .indices = join.indices};
    for (const rw_model_node *node = nodes; node < nodes + count; node++) {
        if (!node->mesh)
            continue;
        add_indices(&join, node);
        if (!add_vertices(&join, node))
            return rw_asset_fail(job, "the node '%s' puts a vertex too far out", node->name);
    }
    job->result = join.triangles;
    return RW_OK;
}

static rw_status join_part(rw_asset_job *job, const rw_model *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0)
            return join_nodes(job, &model->nodes[i], model->nodes[i].subtree_size);
    }
    rw_model_node alone = {.name = name,
                           .placement = {.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1}};
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        alone.mesh = &model->meshes[i].triangles;
        if (strcmp(model->meshes[i].name, name) == 0)
            return join_nodes(job, &alone, 1);
    }
    return rw_asset_fail(job, "it has no node or mesh named '%s'", name);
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

static rw_status load_triangles(rw_asset_job *job) {
    const rw_asset_kind *kind = job->engine->assets.model_kind;
    if (!kind)
        return rw_asset_fail(job, "the engine was made without a plugin that reads models");
    size_t length = file_length(job->path);
    char file[RW_PATH_SIZE];
    snprintf(file, sizeof file, "%.*s", (int)length, job->path);
    const rw_model *model = rw_asset_get(job->engine, kind, file, job->path);
    job->is_reported = !model;
    if (!model)
        return RW_INVALID;
    if (job->path[length] && job->path[length + 1])
        return join_part(job, model, job->path + length + 1);
    return join_nodes(job, model->nodes, model->shown_count);
}

const rw_triangles *rw_geometry_model(rw_engine *engine, const char *path) {
    static const rw_asset_kind triangles = {.noun = "model", .load = load_triangles};
    return path && *path ? rw_asset_get(engine, &triangles, path, path) : NULL;
}

void rw_geometry_set_model_loader(rw_engine *engine, const rw_asset_kind *kind) {
    engine->assets.model_kind = kind;
}
