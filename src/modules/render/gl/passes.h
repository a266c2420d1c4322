/* Turns a draw list into pixels. */
#ifndef RW_MODULES_RENDER_GL_PASSES_H
#define RW_MODULES_RENDER_GL_PASSES_H

#include "modules/render/gl/gpu.h"

/* A framebuffer, and the picture's bottom left corner within it. */
typedef struct rw_destination {
    GLuint framebuffer;
    int x, y;
} rw_destination;

/* After rw_gpu_begin_frame: draws the shadow map, the opaque and then the blended surfaces,
 * resolves them into the destination as sRGB, and draws the screen's quads over that. The
 * destination stays bound, with no test or blending enabled. */
rw_status rw_passes_run(rw_gpu *gpu, const rw_draw_list *draw_list, rw_destination destination);

#endif
