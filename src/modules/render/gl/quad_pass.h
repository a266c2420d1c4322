/* Draws batches of quads. */
#ifndef RW_RENDER_QUAD_PASS_H
#define RW_RENDER_QUAD_PASS_H

#include "modules/render/gpu.h"

/* Draws the plan's batches from `first` up to `end`, all of the world or all of the screen.
 * Blending must be on. It leaves the culling of faces off, and the blend function changed. */
rw_status rw_quad_pass_run(rw_gpu *gpu, const rw_plan *plan, uint32_t first, uint32_t end);

#endif
