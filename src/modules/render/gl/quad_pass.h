/* Draws batches of quads. */
#ifndef RW_MODULES_RENDER_GL_QUAD_PASS_H
#define RW_MODULES_RENDER_GL_QUAD_PASS_H

#include "modules/render/gl/gpu.h"

/* Draws the draw list's batches from `first` up to `end`, all of the world or all of the screen.
 * Blending must be on. It leaves the culling of faces off, and the blend function changed. */
rw_status rw_quad_pass_run(rw_gpu *gpu, const rw_draw_list *draw_list, uint32_t first,
                           uint32_t end);

#endif
