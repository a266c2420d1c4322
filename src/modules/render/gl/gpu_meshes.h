/* Meshes in the context, and the calls that draw them. */
#ifndef RW_MODULES_RENDER_GL_GPU_MESHES_H
#define RW_MODULES_RENDER_GL_GPU_MESHES_H

#include "modules/render/gl/gpu.h"

/* Draws some of this frame's instances with the current program. For an outline, the mesh has its
 * hull's directions in the place of tangents. A lack of memory is not reported. */
rw_status rw_gpu_draw(rw_gpu *gpu, const rw_draw *draw, bool is_outline);

#endif
