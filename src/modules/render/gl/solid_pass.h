/* Draws shapes, models and ground. */
#ifndef RW_MODULES_RENDER_GL_SOLID_PASS_H
#define RW_MODULES_RENDER_GL_SOLID_PASS_H

#include "modules/render/gl/gpu.h"

/* Sets the program, the resolved material, the culling of faces and the blend function, and draws.
 */
rw_status rw_solid_draw(rw_gpu *gpu, const rw_draw_list *draw_list, rw_pass pass,
                        const rw_draw *draw);

#endif
