/* The shader programs, each put together from files in shaders/ when it is first needed. A refusal
 * by the driver is reported once. */
#ifndef RW_MODULES_RENDER_GL_PROGRAMS_H
#define RW_MODULES_RENDER_GL_PROGRAMS_H

#include "modules/render/gl/gpu.h"

typedef enum rw_program {
    RW_PROGRAM_QUAD,
    RW_PROGRAM_RESOLVE,
    RW_PROGRAM_SURFACE,
} rw_program;

/* What a program is made to do. Each is a macro of its shaders. */
enum {
    RW_FEATURE_CASTER = 1 << 0,
    RW_FEATURE_OUTLINE = 1 << 1,
    RW_FEATURE_GROUND = 1 << 2,
    RW_FEATURE_SKINNED = 1 << 3,
    RW_FEATURE_MORPHED = 1 << 4,
    RW_FEATURE_UNLIT = 1 << 5, /* of the resolve: it draws plain white */
    RW_FEATURE_MASKED = 1 << 6,
    RW_FEATURE_BLENDED = 1 << 7, /* of a quad: its blend mode reads the backdrop */
    RW_FEATURE_IN_SRGB = 1 << 8, /* of quads and the resolve: the picture holds that */
    /* These five are of quads: see rw_quad_batch. */
    RW_FEATURE_ON_SCREEN = 1 << 9,
    RW_FEATURE_SHAPED = 1 << 10,
    RW_FEATURE_CUT = 1 << 11,
    RW_FEATURE_FILTERED = 1 << 12,
    RW_FEATURE_MIPMAPPED = 1 << 13,
    RW_FEATURE_FIRST_MAP = 1 << 14, /* and one more for each rw_map_kind */
};

typedef struct rw_recipe {
    rw_program program;
    uint32_t features;
    const rw_shader *vertex, *fragment; /* a game's own; may be NULL */
} rw_recipe;

/* Makes it the current program. If a game's shader is at fault, the recipe loses both of those, and
 * Rowan's own take their place. */
rw_status rw_program_use(rw_gpu *gpu, rw_recipe *recipe, GLuint *program);

/* Builds a surface's program from a game's shaders, only so that their faults are reported. */
void rw_program_check(rw_gpu *gpu, const rw_shader *vertex, const rw_shader *fragment);
void rw_program_check_alone(rw_gpu *gpu, rw_shader_stage stage, const rw_shader *shader);

static inline bool rw_is_whole(const rw_shader *shader) {
    return shader && shader->is_whole;
}

static inline GLint rw_uniform(GLuint program, const char *name) {
    return glGetUniformLocation(program, name);
}

static inline void rw_set_int(GLuint program, const char *name, int value) {
    glUniform1i(rw_uniform(program, name), value);
}

#endif
