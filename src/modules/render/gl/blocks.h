/* Fills the uniform blocks of blocks.glsl. */
#ifndef RW_MODULES_RENDER_GL_BLOCKS_H
#define RW_MODULES_RENDER_GL_BLOCKS_H

#include "modules/render/gl/gpu.h"

typedef enum rw_block_binding {
    RW_BLOCK_FRAME,
    RW_BLOCK_MATERIAL,
} rw_block_binding;

void rw_blocks_set_frame(const rw_gpu *gpu, const rw_draw_list *draw_list);
void rw_blocks_set_material(const rw_gpu *gpu, const rw_resolved_material *resolved);

#endif
