/* The uniforms of shaders that have their own `main`. They go by raylib's names. */
#ifndef RW_MODULES_RENDER_GL_WHOLE_SHADERS_H
#define RW_MODULES_RENDER_GL_WHOLE_SHADERS_H

#include "modules/render/gl/gpu.h"

/* `program` is the current one. */
void rw_whole_set_uniforms(GLuint program, const rw_draw_list *draw_list, const rw_draw_kind *kind,
                           const rw_instance *instance);

#endif
