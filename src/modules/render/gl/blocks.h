/* Fills the uniform blocks of blocks.glsl. */
#ifndef RW_RENDER_BLOCKS_H
#define RW_RENDER_BLOCKS_H

#include "modules/render/gpu.h"

typedef enum rw_block_binding {
    RW_BLOCK_FRAME,
    RW_BLOCK_LOOK,
} rw_block_binding;

void rw_blocks_set_frame(const rw_gpu *gpu, const rw_plan *plan);
void rw_blocks_set_look(const rw_gpu *gpu, const rw_look *look);

#endif
