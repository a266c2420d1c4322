/* Lays a file's nodes out depth first, each with its place in the model. It does not recurse, so a
 * hierarchy may have any depth. */
#include "plugins/gltf/reading.h"

#include "base/maths.h"

#include <string.h>

/* What is known of one of the file's nodes. */
typedef struct record {
    int parent;
    uint32_t children_done;
    uint32_t place; /* among the model's nodes, once it is placed */
    bool is_placed;
} record;

typedef struct layout {
    rw_gltf_reading *reading;
    record *records;
    rw_model_node *nodes;
    uint32_t count;
} layout;

static rw_vec3 vector_at(const double *numbers) {
    return (rw_vec3){numbers[0], numbers[1], numbers[2]};
}

/* These two give three axes and a position. */

static bool columns_of_matrix(rw_gltf_numbers matrix, rw_vec3 columns[4]) {
    if (matrix.count != 16)
        return false;
    for (size_t i = 0; i < 4; i++)
        columns[i] = vector_at(matrix.items + 4 * i);
    return true;
}

static bool columns_of_parts(const rw_gltf_node *node, rw_vec3 columns[4]) {
    if ((node->translation.count && node->translation.count != 3) ||
        (node->rotation.count && node->rotation.count != 4) ||
        (node->scale.count && node->scale.count != 3))
        return false;
    rw_quat rotation = {.w = 1};
    const double *turn = node->rotation.items;
    if (node->rotation.count &&
        !rw_quat_normalize((rw_vec4){turn[0], turn[1], turn[2], turn[3]}, &rotation))
        return false;
    rw_vec3 scale = node->scale.count ? vector_at(node->scale.items) : (rw_vec3){1, 1, 1};
    columns[0] = rw_quat_rotate(rotation, (rw_vec3){scale.x, 0, 0});
    columns[1] = rw_quat_rotate(rotation, (rw_vec3){0, scale.y, 0});
    columns[2] = rw_quat_rotate(rotation, (rw_vec3){0, 0, scale.z});
    columns[3] = node->translation.count ? vector_at(node->translation.items) : (rw_vec3){0};
    return true;
}

static bool place_within(const rw_affine *above, const rw_gltf_node *node, rw_affine *placement) {
    rw_vec3 columns[4];
    if (!(node->matrix.count ? columns_of_matrix(node->matrix, columns)
                             : columns_of_parts(node, columns)))
        return false;
    rw_vec3f axes[3];
    for (size_t i = 0; i < RW_COUNT(axes); i++) {
        axes[i] = rw_vec3_to_floats(rw_affine_vector(above, columns[i]));
        if (!rw_vec3_is_finite(rw_vec3_from_floats(axes[i])))
            return false;
    }
    *placement = (rw_affine){rw_affine_point(above, columns[3]), axes[0], axes[1], axes[2]};
    return rw_vec3_is_finite(placement->position);
}

static rw_status place_node(layout *work, int index) {
    static const rw_affine identity = {.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1};
    rw_gltf_reading *reading = work->reading;
    rw_gltf_node given = rw_gltf_node_at(reading->document, (size_t)index);
    record *own = &work->records[index];
    own->is_placed = true;
    own->place = work->count++;
    rw_model_node *node = &work->nodes[own->place];
    *node =
        (rw_model_node){.name = rw_arena_text(reading->job->arena, given.name, strlen(given.name))};
    const rw_affine *above = &identity;
    if (own->parent != RW_GLTF_ABSENT)
        above = &work->nodes[work->records[own->parent].place].placement;
    if (!place_within(above, &given, &node->placement))
        return rw_asset_fail(reading->job, "node %d has a malformed transform", index);
    if (rw_gltf_is_below(given.mesh, reading->model->mesh_count))
        node->mesh = &reading->model->meshes[given.mesh].triangles;
    else if (given.mesh != RW_GLTF_ABSENT)
        return rw_asset_fail(reading->job, "node %d names a mesh that is not there", index);
    return node->name ? RW_OK : RW_NO_MEMORY;
}

static rw_status place_tree(layout *work, int root) {
    rw_status status = place_node(work, root);
    for (int index = root; status == RW_OK && index != RW_GLTF_ABSENT;) {
        record *own = &work->records[index];
        rw_gltf_indices children = rw_gltf_node_at(work->reading->document, (size_t)index).children;
        if (own->children_done < children.count) {
            index = children.items[own->children_done++];
            status = place_node(work, index);
        } else {
            work->nodes[own->place].subtree_size = work->count - own->place;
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

/* Some exporters list a scene's children among its roots, so only true roots start a tree. */
static rw_status place_if_root(layout *work, int index) {
    const record *own = &work->records[index];
    return own->parent == RW_GLTF_ABSENT && !own->is_placed ? place_tree(work, index) : RW_OK;
}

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
    return status;
}

/* A file without scenes shows every node. */
static rw_status place_all(layout *work) {
    const rw_gltf_reading *reading = work->reading;
    bool has_scenes = reading->summary.scenes > 0;
    rw_status status = has_scenes ? place_scene(work) : RW_OK;
    reading->model->shown_count = has_scenes ? work->count : (uint32_t)reading->summary.nodes;
    for (size_t i = 0; status == RW_OK && i < reading->summary.nodes; i++)
        status = place_if_root(work, (int)i);
    /* No node has two parents, so what no root leads to hangs from a cycle. */
    if (status == RW_OK && work->count < reading->summary.nodes)
        return rw_asset_fail(reading->job, "its nodes form a cycle");
    return status;
}

rw_status rw_gltf_read_nodes(rw_gltf_reading *reading) {
    size_t count = reading->summary.nodes;
    layout work = {.reading = reading,
                   .records = rw_arena_alloc(&reading->scratch, count * sizeof(record)),
                   .nodes = rw_arena_alloc(reading->job->arena, count * sizeof(rw_model_node))};
    if (!work.records || !work.nodes)
        return RW_NO_MEMORY;
    reading->model->nodes = work.nodes;
    reading->model->node_count = (uint32_t)count;
    rw_status status = link_parents(&work);
    return status == RW_OK ? place_all(&work) : status;
}
