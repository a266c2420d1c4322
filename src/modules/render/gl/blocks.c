#include "modules/render/gl/blocks.h"
#include "core/base/maths.h"

#include <string.h>

/* Both are laid out by the rules of std140: three floats and one more number make 16 bytes. */

typedef struct frame_block {
    rw_matrix view_matrix;
    rw_matrix cascade_matrices[RW_MAX_CASCADES];
    rw_texel cascade_ranges[RW_MAX_CASCADES];
    rw_shader_lamp lamps[RW_MAX_LAMPS];
    rw_vec3f view_position;
    uint32_t blends_srgb;
    rw_vec3f view_forward;
    uint32_t orthographic;
    rw_vec3f ambient;
    uint32_t lamp_count;
    rw_vec3f sun_color;
    uint32_t cascade_count;
    rw_vec3f sun_direction;
    int32_t tiles_across;
    rw_texel view_remainder;
} frame_block;

typedef struct material_block {
    float color[4];
    float emissive[3], metallic;
    float outline_color[3], outline_size;
    float roughness, normal_scale, occlusion_strength, alpha_cutoff;
    rw_texel uv_transforms[RW_MAP_COUNT + 1][2];
} material_block;

static void upload(GLuint buffer, rw_block_binding binding, const void *block, size_t size) {
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, block, GL_STREAM_DRAW);
}

void rw_blocks_set_frame(const rw_gpu *gpu, const rw_draw_list *draw_list) {
    const rw_lights *lights = &draw_list->lights;
    frame_block block = {.view_matrix = rw_view_matrix(&draw_list->view),
                         .blends_srgb = draw_list->blends_srgb,
                         .view_forward = rw_vec3_to_floats(draw_list->view.forward),
                         .orthographic = draw_list->view.orthographic,
                         .ambient = lights->ambient,
                         .lamp_count = lights->lamp_count,
                         .sun_color = lights->sun_color,
                         .cascade_count = draw_list->shadows.count,
                         .sun_direction = rw_vec3_to_floats(lights->sun_direction),
                         .tiles_across = draw_list->shadows.tiles_across};
    rw_instance eye;
    rw_instance_place(&eye, draw_list->view.position);
    block.view_position = eye.position;
    block.view_remainder = (rw_texel){{eye.x.remainder, eye.y.remainder, eye.z.remainder}};
    memcpy(block.lamps, lights->lamps, lights->lamp_count * sizeof(rw_shader_lamp));
    for (uint32_t i = 0; i < draw_list->shadows.count; i++) {
        const rw_cascade *cascade = &draw_list->shadows.cascades[i];
        block.cascade_matrices[i] = cascade->matrix;
        block.cascade_ranges[i] =
            (rw_texel){{(float)cascade->fade, (float)cascade->end, (float)cascade->texel}};
    }
    upload(gpu->frame_block, RW_BLOCK_FRAME, &block, sizeof block);
}

static void set_transform(rw_texel rows[2], const rw_uv_transform *transform, int32_t uv_set) {
    for (size_t i = 0; i < 2; i++) {
        const float *row = transform->rows[i];
        rows[i] = (rw_texel){{row[0], row[1], row[2], (float)uv_set}};
    }
}

void rw_blocks_set_material(const rw_gpu *gpu, const rw_resolved_material *resolved) {
    const rw_model_material *material = &resolved->material;
    material_block block = {.metallic = material->metallic,
                            .outline_size = resolved->outline_size,
                            .roughness = material->roughness,
                            .normal_scale = material->normal_scale,
                            .occlusion_strength = material->occlusion_strength,
                            .alpha_cutoff = material->alpha_cutoff};
    memcpy(block.color, material->color, sizeof block.color);
    memcpy(block.emissive, material->emissive, sizeof block.emissive);
    memcpy(block.outline_color, resolved->outline_color, sizeof block.outline_color);
    for (size_t i = 0; i < RW_MAP_COUNT; i++)
        set_transform(block.uv_transforms[i], &material->maps[i].transform,
                      material->maps[i].uv_set);
    set_transform(block.uv_transforms[RW_MAP_COUNT], &resolved->uv, 0);
    upload(gpu->material_block, RW_BLOCK_MATERIAL, &block, sizeof block);
}
