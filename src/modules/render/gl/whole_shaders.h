/* The uniforms of shaders that have their own `main`. They go by raylib's names. */
#ifndef RW_RENDER_WHOLE_SHADERS_H
#define RW_RENDER_WHOLE_SHADERS_H

#include "modules/render/gpu.h"

/* `program` is the current one. */
void rw_whole_set_uniforms(GLuint program, const rw_plan *plan, const rw_look *look,
                           const rw_instance *instance);

#endif
