/* Brings what a draw list has changed to the GPU. Instances, quads and poses lie in textures, since
 * a draw then needs only the numbers of its instances, in any order. */
#ifndef RW_MODULES_RENDER_GL_UPLOADS_H
#define RW_MODULES_RENDER_GL_UPLOADS_H

#include "modules/render/gl/gpu.h"

enum {
    RW_QUADS_IN_A_ROW = 512,
    RW_TEXELS_IN_A_ROW = 2048, /* of poses and of morph targets */
};

/* Failures are reported. */
rw_status rw_upload_draw_list(rw_gpu *gpu, const rw_draw_list *draw_list);

/* Fills a new texture, which is left bound. */
GLuint rw_upload_texels(rw_gpu *gpu, const rw_texel *texels, size_t count);

#endif
