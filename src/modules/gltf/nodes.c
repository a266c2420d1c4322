/* Lays a file's nodes out depth first, each with its place in the model. It does not recurse, so a
 * hierarchy may have any depth. */
#include "modules/gltf/reading.h"

#include "core/base/maths.h"

#include <string.h>

enum {
    NUMBERS_IN_A_NODE = 64, /* about its size, as rw_gltf_spend counts */
};

/* What is known of one of the file's nodes. */
typedef struct record {
    int parent;
    uint32_t children_done;
    size_t climb; /* the last that has passed it, from 1 */
    bool is_placed;
} record;

typedef struct layout {
    rw_gltf_reading *reading;
    record *records;
    rw_model_node *nodes;
    rw_affine *placements;
    uint32_t *places;
    uint32_t count;
} layout;

static rw_vec3 vector_at(const double *numbers) {
    return (rw_vec3){numbers[0], numbers[1], numbers[2]};
}

static bool read_matrix(rw_gltf_numbers matrix, rw_model_node *node) {
    if (matrix.count != 16)
        return false;
    const rw_vec3 axes[3] = {vector_at(matrix.items), vector_at(matrix.items + 4),
                             vector_at(matrix.items + 8)};
    node->parts.position = vector_at(matrix.items + 12);
    node->local = (rw_affine){node->parts.position, rw_vec3_to_floats(axes[0]),
                              rw_vec3_to_floats(axes[1]), rw_vec3_to_floats(axes[2])};
    rw_fit_axes(axes, &node->parts);
    return true;
}

static bool read_parts(const rw_gltf_node *given, rw_model_node *node) {
    if ((given->translation.count && given->translation.count != 3) ||
        (given->rotation.count && given->rotation.count != 4) ||
        (given->scale.count && given->scale.count != 3))
        return false;
    const double *turn = given->rotation.items;
    if (given->rotation.count &&
        !rw_quat_normalize((rw_vec4){turn[0], turn[1], turn[2], turn[3]}, &node->parts.rotation))
        return false;
    if (given->scale.count)
        node->parts.scale = rw_vec3_to_floats(vector_at(given->scale.items));
    if (given->translation.count)
        node->parts.position = vector_at(given->translation.items);
    node->local = rw_affine_of_transform(&node->parts);
    return true;
}

static bool is_finite(const rw_affine *affine) {
    return rw_vec3_is_finite(affine->position) &&
           rw_vec3_is_finite(rw_vec3_from_floats(affine->x_axis)) &&
           rw_vec3_is_finite(rw_vec3_from_floats(affine->y_axis)) &&
           rw_vec3_is_finite(rw_vec3_from_floats(affine->z_axis));
}

/* Adds a node that has no transform yet. */
static rw_model_node *add_node(layout *work, const char *name, int32_t parent) {
    rw_model_node *node = &work->nodes[work->count];
    *node = (rw_model_node){name, parent, .subtree_size = 1, .parts = rw_identity_transform()};
    node->local = rw_affine_of_transform(&node->parts);
    work->placements[work->count++] = node->local;
    return node;
}

/* How many times EXT_mesh_gpu_instancing has the node show its mesh; else 0. */
static size_t count_instances(const rw_gltf_reading *reading, const rw_gltf_node *given) {
    for (size_t i = 0; given->mesh != RW_GLTF_ABSENT && i < RW_COUNT(given->instances); i++) {
        if (rw_gltf_is_below(given->instances[i], reading->summary.accessors))
            return rw_gltf_accessor_at(reading->document, (size_t)given->instances[i]).items.count;
    }
    return 0;
}

/* Leaves NULL for each part that is not given. */
static rw_status read_instances(rw_gltf_reading *reading, const rw_gltf_node *given,
                                float *parts[3]) {
    rw_status status = RW_OK;
    for (size_t i = 0; status == RW_OK && i < RW_COUNT(given->instances); i++) {
        uint32_t count;
        if (given->instances[i] == RW_GLTF_ABSENT)
            continue;
        status =
            rw_gltf_read_floats(reading, given->instances[i], i == 1 ? 4 : 3, &parts[i], &count);
        if (status == RW_OK && count != count_instances(reading, given))
            return rw_asset_fail(reading->job,
                                 "the attributes of a node's instances differ in count");
    }
    return status;
}

static rw_gltf_numbers widen(const float *items, size_t index, size_t width, double numbers[4]) {
    for (size_t i = 0; items && i < width; i++)
        numbers[i] = items[index * width + i];
    return (rw_gltf_numbers){numbers, items ? width : 0};
}

/* Each instance becomes a child with no name, and they take the mesh from the node. */
static rw_status place_instances(layout *work, const rw_gltf_node *given, uint32_t parent) {
    rw_gltf_reading *reading = work->reading;
    const rw_model_mesh *mesh = work->nodes[parent].mesh;
    size_t count = count_instances(reading, given);
    float *parts[3] = {0};
    rw_status status = read_instances(reading, given, parts);
    if (status != RW_OK || count == 0)
        return status;
    work->nodes[parent].mesh = NULL;
    if (given->skin != RW_GLTF_ABSENT || mesh->target_count > 0)
        rw_gltf_omit(reading, RW_GLTF_DEFORMED_INSTANCES);
    for (size_t i = 0; i < count; i++) {
        double numbers[3][4];
        const rw_gltf_node instance = {.translation = widen(parts[0], i, 3, numbers[0]),
                                       .rotation = widen(parts[1], i, 4, numbers[1]),
                                       .scale = widen(parts[2], i, 3, numbers[2])};
        rw_affine *placement = &work->placements[work->count];
        rw_model_node *node = add_node(work, "", (int32_t)parent);
        node->mesh = mesh;
        bool is_read = read_parts(&instance, node);
        *placement = rw_affine_compose(&work->placements[parent], &node->local);
        if (!is_read || !is_finite(placement))
            return rw_asset_fail(reading->job, "instance %zu has a malformed transform", i);
    }
    return RW_OK;
}

static rw_status place_node(layout *work, int index) {
    rw_gltf_reading *reading = work->reading;
    rw_gltf_node given = rw_gltf_node_at(reading->document, (size_t)index);
    record *own = &work->records[index];
    own->is_placed = true;
    work->places[index] = work->count;
    rw_affine *placement = &work->placements[work->count];
    rw_model_node *node =
        add_node(work, rw_arena_string(reading->job->arena, given.name),
                 own->parent == RW_GLTF_ABSENT ? RW_NO_INDEX : (int32_t)work->places[own->parent]);
    bool is_read = given.matrix.count ? read_matrix(given.matrix, node) : read_parts(&given, node);
    *placement = node->parent == RW_NO_INDEX
                     ? node->local
                     : rw_affine_compose(&work->placements[node->parent], &node->local);
    if (!is_read || !is_finite(placement))
        return rw_asset_fail(reading->job, "node %d has a malformed transform", index);
    if (rw_gltf_is_below(given.mesh, reading->model->mesh_count))
        node->mesh = &reading->model->meshes[given.mesh];
    else if (given.mesh != RW_GLTF_ABSENT)
        return rw_asset_fail(reading->job, "node %d names a mesh that is not there", index);
    if (!node->name)
        return RW_NO_MEMORY;
    return node->mesh ? place_instances(work, &given, work->places[index]) : RW_OK;
}

static rw_status place_tree(layout *work, int root) {
    rw_status status = place_node(work, root);
    for (int index = root; status == RW_OK && index != RW_GLTF_ABSENT;) {
        record *own = &work->records[index];
        rw_gltf_indices children = rw_gltf_node_at(work->reading->document, (size_t)index).children;
        if (own->children_done < children.count) {
            int child = children.items[own->children_done++];
            if (work->records[child].parent != index)
                continue;
            index = child;
            status = place_node(work, index);
        } else {
            work->nodes[work->places[index]].subtree_size = work->count - work->places[index];
            index = own->parent;
        }
    }
    return status;
}

static rw_status link_parents(layout *work) {
    const rw_gltf_reading *reading = work->reading;
    size_t count = reading->summary.nodes;
    for (size_t i = 0; i < count; i++)
        work->records[i] = (record){.parent = RW_GLTF_ABSENT};
    for (size_t parent = 0; parent < count; parent++) {
        rw_gltf_indices children = rw_gltf_node_at(reading->document, parent).children;
        for (size_t i = 0; i < children.count; i++) {
            int child = children.items[i];
            if (!rw_gltf_is_below(child, count))
                return rw_asset_fail(reading->job, "node %zu has a child that is not there",
                                     parent);
            if (work->records[child].parent != RW_GLTF_ABSENT)
                return rw_asset_fail(reading->job, "node %d has two parents", child);
            work->records[child].parent = (int)parent;
        }
    }
    return RW_OK;
}

static rw_status refuse_cycles(const layout *work) {
    for (size_t climb = 1; climb <= work->reading->summary.nodes; climb++) {
        int index = (int)climb - 1;
        for (; index != RW_GLTF_ABSENT && !work->records[index].climb;
             index = work->records[index].parent)
            work->records[index].climb = climb;
        if (index != RW_GLTF_ABSENT && work->records[index].climb == climb)
            return rw_asset_fail(work->reading->job, "its nodes form a cycle");
    }
    return RW_OK;
}

static rw_status place_if_root(layout *work, int index) {
    const record *own = &work->records[index];
    return own->parent == RW_GLTF_ABSENT && !own->is_placed ? place_tree(work, index) : RW_OK;
}

/* Some exporters list a scene's children among its roots, so true roots come first. Others leave a
 * root under a parent that is not in the scene, which then loses it. */
static rw_status place_scene(layout *work) {
    const rw_gltf_reading *reading = work->reading;
    int scene = reading->summary.scene == RW_GLTF_ABSENT ? 0 : reading->summary.scene;
    if (!rw_gltf_is_below(scene, reading->summary.scenes))
        return rw_asset_fail(reading->job, "its scene %d is not there", scene);
    rw_gltf_indices roots = rw_gltf_scene_at(reading->document, (size_t)scene);
    rw_status status = RW_OK;
    for (size_t i = 0; status == RW_OK && i < roots.count; i++) {
        if (!rw_gltf_is_below(roots.items[i], reading->summary.nodes))
            return rw_asset_fail(reading->job, "its scene names a node that is not there");
        status = place_if_root(work, roots.items[i]);
    }
    for (size_t i = 0; status == RW_OK && i < roots.count; i++) {
        record *own = &work->records[roots.items[i]];
        if (!own->is_placed)
            own->parent = RW_GLTF_ABSENT;
        status = place_if_root(work, roots.items[i]);
    }
    return status;
}

/* A file without scenes shows every node. */
static rw_status place_all(layout *work) {
    const rw_gltf_reading *reading = work->reading;
    bool has_scenes = reading->summary.scenes > 0;
    rw_status status = has_scenes ? place_scene(work) : RW_OK;
    uint32_t in_scene = work->count;
    for (size_t i = 0; status == RW_OK && i < reading->summary.nodes; i++)
        status = place_if_root(work, (int)i);
    reading->model->shown_count = has_scenes ? in_scene : work->count;
    return status;
}

static void copy_weights(const rw_model_node *node, rw_gltf_numbers given, float *weights) {
    for (size_t i = 0; node->mesh && i < node->mesh->target_count && i < given.count; i++)
        weights[node->first_weight + i] = (float)rw_clamp(given.items[i], -1e6, 1e6);
}

/* A node's own weights come before those of its mesh. */
static void set_rest_weights(const layout *work, float *weights) {
    const rw_gltf_reading *reading = work->reading;
    for (const rw_model_node *node = work->nodes; node < work->nodes + work->count; node++) {
        if (!node->mesh)
            continue;
        size_t mesh = (size_t)(node->mesh - reading->model->meshes);
        copy_weights(node, rw_gltf_mesh_at(reading->document, mesh).weights, weights);
    }
    for (size_t i = 0; i < reading->summary.nodes; i++)
        copy_weights(&work->nodes[work->places[i]], rw_gltf_node_at(reading->document, i).weights,
                     weights);
}

static rw_status lay_out_weights(const layout *work) {
    rw_model *model = work->reading->model;
    uint64_t count = 0;
    for (rw_model_node *node = work->nodes; node < work->nodes + work->count; node++) {
        node->first_weight = (uint32_t)count;
        count += node->mesh ? node->mesh->target_count : 0;
    }
    if (count > RW_MAX_MODEL_SIZE)
        return rw_asset_fail(work->reading->job, "it has too many morph targets");
    float *weights = rw_gltf_new_array(work->reading, float, count);
    if (!weights)
        return RW_NO_MEMORY;
    memset(weights, 0, count * sizeof(float));
    set_rest_weights(work, weights);
    model->weight_count = (uint32_t)count;
    model->rest = (rw_model_pose){model->version, work->placements, weights};
    return RW_OK;
}

/* Those of the file, their instances, and one for each mesh. */
static rw_status count_nodes(rw_gltf_reading *reading, size_t *total) {
    rw_status status = RW_OK;
    *total = reading->summary.nodes + reading->model->mesh_count;
    for (size_t i = 0; status == RW_OK && i < reading->summary.nodes; i++) {
        rw_gltf_node given = rw_gltf_node_at(reading->document, i);
        size_t instances = count_instances(reading, &given);
        instances = instances < UINT32_MAX ? instances : UINT32_MAX;
        status = rw_gltf_spend(reading, (uint64_t)instances * NUMBERS_IN_A_NODE);
        *total += instances;
    }
    return status;
}

rw_status rw_gltf_read_nodes(rw_gltf_reading *reading) {
    rw_model *model = reading->model;
    size_t count = reading->summary.nodes;
    size_t total;
    rw_status status = count_nodes(reading, &total);
    if (status != RW_OK)
        return status;
    layout work = {.reading = reading,
                   .records = rw_arena_alloc(&reading->scratch, count * sizeof(record)),
                   .nodes = rw_gltf_new_array(reading, rw_model_node, total),
                   .placements = rw_gltf_new_array(reading, rw_affine, total),
                   .places = rw_gltf_new_array(reading, uint32_t, count)};
    if (!work.records || !work.nodes || !work.placements || !work.places)
        return RW_NO_MEMORY;
    model->nodes = reading->nodes = work.nodes;
    reading->node_places = work.places;
    status = link_parents(&work);
    if (status == RW_OK)
        status = refuse_cycles(&work);
    if (status == RW_OK)
        status = place_all(&work);
    if (status != RW_OK)
        return status;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        add_node(&work, model->meshes[i].name, RW_NO_INDEX)->mesh = &model->meshes[i];
    model->node_count = work.count;
    return lay_out_weights(&work);
}
