/* The shader programs, each put together from files in shaders/ when it is first needed. */
#ifndef RW_RENDER_PROGRAMS_H
#define RW_RENDER_PROGRAMS_H

#include "plugins/render/gpu.h"

typedef enum rw_program {
    RW_PROGRAM_CASTER,
    RW_PROGRAM_SURFACE,
    RW_PROGRAM_GROUND_CASTER,
    RW_PROGRAM_GROUND_SURFACE,
    RW_PROGRAM_QUAD,
    RW_PROGRAM_RESOLVE,
    RW_PROGRAM_COUNT,
} rw_program;

/* Makes it the current program. A driver's refusal is reported once, with its log. */
rw_status rw_program_use(rw_gpu *gpu, rw_program which, GLuint *program);

static inline GLint rw_uniform(GLuint program, const char *name) {
    return glGetUniformLocation(program, name);
}

static inline void rw_set_int(GLuint program, const char *name, int value) {
    glUniform1i(rw_uniform(program, name), value);
}

#endif
