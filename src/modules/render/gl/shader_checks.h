/* For `rowan check`: has a graphics driver build each pair of shaders that a node would draw with.
 */
#ifndef RW_MODULES_RENDER_GL_SHADER_CHECKS_H
#define RW_MODULES_RENDER_GL_SHADER_CHECKS_H

#include "modules/render/gl/gpu.h"
#include "platform/gl_context.h"

/* Start it zeroed. It uses the current context, or else opens one when it first meets a shader. */
typedef struct rw_shader_checker {
    rw_gpu gpu;
    rw_offscreen offscreen;
    bool has_tried_driver, has_driver;
} rw_shader_checker;

rw_status rw_shader_checker_open(rw_shader_checker *checker, rw_engine *engine);
void rw_shader_checker_close(rw_shader_checker *checker);

#endif
