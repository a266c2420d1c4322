/* Images, height fields and poses as textures. Each of these uploads at the first need, and binds
 * to a texture unit. A lack of memory is not reported; what the driver refuses is, once. */
#ifndef RW_MODULES_RENDER_GL_GPU_TEXTURES_H
#define RW_MODULES_RENDER_GL_GPU_TEXTURES_H

#include "modules/render/gl/gpu.h"

typedef enum rw_unit {
    RW_UNIT_SHADOW_MAP,
    RW_UNIT_HEIGHTS,
    RW_UNIT_PAINT,
    RW_UNIT_INSTANCES,
    RW_UNIT_QUADS,
    RW_UNIT_POSES,
    RW_UNIT_MORPHS,
    RW_UNIT_BACKDROP,
    RW_UNIT_IMAGE, /* and one more for each rw_map_kind */
} rw_unit;

/* The bits of an image's form. The last two are ways to leave no fringe of a hidden colour. */
enum {
    RW_TEXELS_SRGB = 1 << 0, /* read as linear */
    RW_TEXELS_PREMULTIPLIED = 1 << 1,
    RW_TEXELS_BLED =
        1 << 2, /* alpha stays straight, as a game's own shader expects: see mipmaps.h */
};

rw_status rw_gpu_bind_image(rw_gpu *gpu, int unit, const rw_image *image, uint32_t form,
                            rw_sampler sampler);
rw_status rw_gpu_bind_heights(rw_gpu *gpu, const rw_height_field *field);
rw_status rw_gpu_bind_morphs(rw_gpu *gpu, const rw_primitive *primitive, uint64_t model_version);

/* The instances, quads and poses that have been uploaded. */
void rw_gpu_bind_data(const rw_gpu *gpu);

#endif
