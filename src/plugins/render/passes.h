/* Turns a plan into pixels. */
#ifndef RW_RENDER_PASSES_H
#define RW_RENDER_PASSES_H

#include "plugins/render/gpu.h"

/* After rw_gpu_begin_frame: draws the shadow map, the opaque and then the blended surfaces, and
 * resolves them into `framebuffer` as sRGB. That stays bound, with no test or blending enabled. */
rw_status rw_passes_run(rw_gpu *gpu, const rw_plan *plan, GLuint framebuffer);

#endif
