#include "rowan/extend/poses.h"

#include "assets/cache.h"
#include "core/base/maths.h"

void rw_skin_matrices(const rw_skin *skin, const rw_affine *placements, rw_joint_matrix *matrices) {
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        rw_affine map = rw_affine_compose(&placements[skin->joints[i]], &skin->inverse_binds[i]);
        rw_vec3f origin = rw_vec3_to_floats(map.position);
        matrices[i] = (rw_joint_matrix){{{map.x_axis.x, map.y_axis.x, map.z_axis.x, origin.x},
                                         {map.x_axis.y, map.y_axis.y, map.z_axis.y, origin.y},
                                         {map.x_axis.z, map.y_axis.z, map.z_axis.z, origin.z}}};
    }
}

static rw_affine affine_of_joint(const rw_joint_matrix *joint) {
    const float(*rows)[4] = joint->rows;
    return (rw_affine){{rows[0][3], rows[1][3], rows[2][3]},
                       {rows[0][0], rows[1][0], rows[2][0]},
                       {rows[0][1], rows[1][1], rows[2][1]},
                       {rows[0][2], rows[1][2], rows[2][2]}};
}

static rw_affine blended_joint(const rw_primitive *primitive, const rw_joint_matrix *matrices,
                               size_t vertex) {
    const float *joints = primitive->streams[RW_STREAM_JOINTS] + 4 * vertex;
    const float *weights = primitive->streams[RW_STREAM_WEIGHTS] + 4 * vertex;
    rw_joint_matrix sum = {0};
    for (size_t i = 0; i < 4; i++) {
        const rw_joint_matrix *joint = &matrices[(size_t)joints[i]];
        for (size_t cell = 0; cell < 12; cell++)
            sum.rows[cell / 4][cell % 4] += weights[i] * joint->rows[cell / 4][cell % 4];
    }
    return affine_of_joint(&sum);
}

rw_vec3 rw_deformed_position(const rw_primitive *primitive, rw_deformation deformation,
                             uint32_t vertex) {
    const float *given = primitive->streams[RW_STREAM_POSITION] + 3 * (size_t)vertex;
    rw_vec3 position = {given[0], given[1], given[2]};
    for (size_t i = 0; i < primitive->target_count; i++) {
        rw_vec3f shift = primitive->morphs[i * primitive->vertex_count + vertex].position;
        position = rw_vec3_add(position,
                               rw_vec3_times(rw_vec3_from_floats(shift), deformation.weights[i]));
    }
    if (!deformation.joints)
        return position;
    rw_affine joint = blended_joint(primitive, deformation.joints, vertex);
    return rw_affine_point(&joint, position);
}

bool rw_deformation_is_mirror(const rw_primitive *primitive, rw_deformation deformation) {
    if (!deformation.joints)
        return false;
    rw_affine joint = blended_joint(primitive, deformation.joints, 0);
    return rw_affine_is_mirror(&joint);
}

static rw_box widened(rw_box box, float margin) {
    return (rw_box){{box.low.x - margin, box.low.y - margin, box.low.z - margin},
                    {box.high.x + margin, box.high.y + margin, box.high.z + margin}};
}

static void add_moved_box(rw_box *bounds, rw_box box, const rw_joint_matrix *joint) {
    const float lows[] = {box.low.x, box.low.y, box.low.z};
    const float highs[] = {box.high.x, box.high.y, box.high.z};
    float least[3];
    float most[3];
    for (size_t row = 0; row < 3; row++) {
        const float *factors = joint->rows[row];
        least[row] = most[row] = factors[3];
        for (size_t i = 0; i < 3; i++) {
            least[row] += factors[i] * (factors[i] < 0 ? highs[i] : lows[i]);
            most[row] += factors[i] * (factors[i] < 0 ? lows[i] : highs[i]);
        }
    }
    rw_box_add(bounds, (rw_vec3f){least[0], least[1], least[2]});
    rw_box_add(bounds, (rw_vec3f){most[0], most[1], most[2]});
}

/* A skinned vertex lies between the places where its joints would each put it. */
rw_box rw_deformed_bounds(const rw_primitive *primitive, rw_deformation deformation) {
    float margin = 0;
    for (uint32_t i = 0; i < primitive->target_count; i++)
        margin += fabsf(deformation.weights[i]) * primitive->target_reaches[i];
    if (!deformation.joints)
        return widened(primitive->bounds, margin);
    rw_box bounds = rw_box_empty();
    for (uint32_t i = 0; i < primitive->joint_count; i++) {
        rw_box moved = primitive->joint_bounds[i];
        if (moved.low.x <= moved.high.x)
            add_moved_box(&bounds, widened(moved, margin), &deformation.joints[i]);
    }
    return bounds;
}
