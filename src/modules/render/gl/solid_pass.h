/* Draws shapes, models and ground. */
#ifndef RW_RENDER_SOLID_PASS_H
#define RW_RENDER_SOLID_PASS_H

#include "modules/render/gpu.h"

/* Sets the program, the look, the culling of faces and the blend function, and draws. */
rw_status rw_solid_draw(rw_gpu *gpu, const rw_plan *plan, rw_pass pass, const rw_draw *draw);

#endif
