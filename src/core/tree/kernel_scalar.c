#include "core/tree/kernel.h"

#include "core/base/maths.h"

#include <string.h>

static inline rw_vec3f through(const rw_affine *parent, float x, float y, float z) {
    return (rw_vec3f){parent->x_axis.x * x + parent->y_axis.x * y + parent->z_axis.x * z,
                      parent->x_axis.y * x + parent->y_axis.y * y + parent->z_axis.y * z,
                      parent->x_axis.z * x + parent->y_axis.z * y + parent->z_axis.z * z};
}

static inline rw_affine compose(const rw_affine *parent, const rw_transform *local) {
    rw_quat q = local->rotation;
    rw_vec3f scale = local->scale;
    rw_vec3f twice = {q.x + q.x, q.y + q.y, q.z + q.z};
    float xx = q.x * twice.x;
    float yy = q.y * twice.y;
    float zz = q.z * twice.z;
    float xy = q.x * twice.y;
    float xz = q.x * twice.z;
    float yz = q.y * twice.z;
    float wx = q.w * twice.x;
    float wy = q.w * twice.y;
    float wz = q.w * twice.z;
    rw_vec3 along_x = rw_vec3_times(rw_vec3_from_floats(parent->x_axis), local->position.x);
    rw_vec3 along_y = rw_vec3_times(rw_vec3_from_floats(parent->y_axis), local->position.y);
    rw_vec3 along_z = rw_vec3_times(rw_vec3_from_floats(parent->z_axis), local->position.z);
    return (rw_affine){
        .position =
            rw_vec3_add(rw_vec3_add(rw_vec3_add(along_x, along_y), along_z), parent->position),
        .x_axis =
            through(parent, (1 - (yy + zz)) * scale.x, (xy + wz) * scale.x, (xz - wy) * scale.x),
        .y_axis =
            through(parent, (xy - wz) * scale.y, (1 - (xx + zz)) * scale.y, (yz + wx) * scale.y),
        .z_axis =
            through(parent, (xz + wy) * scale.z, (yz - wx) * scale.z, (1 - (xx + yy)) * scale.z),
    };
}

rw_affine rw_kernel_compose(const rw_affine *parent, const rw_transform *local) {
    return compose(parent, local);
}

void rw_kernel_scalar(rw_kernel_columns columns, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        columns.worlds[slot] =
            compose(&columns.worlds[columns.parents[slot]], &columns.locals[slot]);
        /* A vector kernel computes with the padding too, and a subnormal there would slow it. */
        memset((char *)&columns.worlds[slot] + sizeof(rw_affine) - sizeof(float), 0, sizeof(float));
    }
}

static void run_kernel_scalar(rw_kernel_columns columns, uint32_t start, uint32_t end) {
    for (uint32_t slot = start; slot < end; slot++)
        rw_kernel_scalar(columns, &slot, 1);
}

rw_kernels rw_choose_kernels(bool vectorize) {
#if defined(__x86_64__)
    if (vectorize && __builtin_cpu_supports("avx2"))
        return (rw_kernels){rw_kernel_avx2, rw_run_kernel_avx2};
#endif
    (void)vectorize;
    return (rw_kernels){rw_kernel_scalar, run_kernel_scalar};
}
