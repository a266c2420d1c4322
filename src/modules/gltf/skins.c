/* Skins, and the nodes that wear them. */
#include "modules/gltf/reading.h"

static rw_affine affine_at(const float *matrix) {
    return (rw_affine){{matrix[12], matrix[13], matrix[14]},
                       {matrix[0], matrix[1], matrix[2]},
                       {matrix[4], matrix[5], matrix[6]},
                       {matrix[8], matrix[9], matrix[10]}};
}

static rw_status read_binds(rw_gltf_reading *reading, int accessor, rw_affine *binds,
                            size_t count) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    float *matrices = NULL;
    uint32_t matrix_count = (uint32_t)count;
    rw_status status = RW_OK;
    if (accessor != RW_GLTF_ABSENT)
        status = rw_gltf_read_floats(reading, accessor, 16, &matrices, &matrix_count);
    if (status == RW_OK && matrix_count < count)
        return rw_asset_fail(reading->job, "accessor %d has %u matrices for %zu joints", accessor,
                             matrix_count, count);
    for (size_t i = 0; status == RW_OK && i < count; i++)
        binds[i] = affine_at(matrices ? matrices + 16 * i : identity);
    return status;
}

static rw_status read_skin(rw_gltf_reading *reading, size_t index, rw_skin *skin) {
    rw_gltf_skin given = rw_gltf_skin_at(reading->document, index);
    size_t count = given.joints.count;
    uint32_t *joints = rw_gltf_new_array(reading, uint32_t, count);
    rw_affine *binds = rw_gltf_new_array(reading, rw_affine, count);
    if (!joints || !binds)
        return RW_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (!rw_gltf_is_below(given.joints.items[i], reading->summary.nodes))
            return rw_asset_fail(reading->job, "skin %zu has a joint that is not there", index);
        joints[i] = reading->node_places[given.joints.items[i]];
    }
    *skin = (rw_skin){joints, binds, (uint32_t)count};
    rw_arena_reset(&reading->scratch);
    return read_binds(reading, given.inverse_binds, binds, count);
}

static rw_status dress_node(rw_gltf_reading *reading, size_t index, const rw_skin *skins) {
    rw_model_node *node = &reading->nodes[reading->node_places[index]];
    int skin = rw_gltf_node_at(reading->document, index).skin;
    if (skin == RW_GLTF_ABSENT || !node->mesh)
        return RW_OK;
    if (!rw_gltf_is_below(skin, reading->summary.skins))
        return rw_asset_fail(reading->job, "node %zu names a skin that is not there", index);
    node->skin = &skins[skin];
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        if (node->mesh->primitives[i].joint_count > node->skin->joint_count)
            return rw_asset_fail(reading->job, "a vertex names a joint that skin %d does not have",
                                 skin);
    }
    return rw_gltf_spend(reading, node->mesh->primitive_count);
}

rw_status rw_gltf_read_skins(rw_gltf_reading *reading) {
    rw_skin *skins = rw_gltf_new_array(reading, rw_skin, reading->summary.skins);
    rw_status status = skins ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < reading->summary.skins; i++)
        status = read_skin(reading, i, &skins[i]);
    for (size_t i = 0; status == RW_OK && i < reading->summary.nodes; i++)
        status = dress_node(reading, i, skins);
    return status;
}
