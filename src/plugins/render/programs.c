#include "plugins/render/programs.h"

#include "base/embedded.h"
#include "plugins/render/lights.h"
#include "plugins/render/shadows.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

extern const rw_embedded_file rw_render_shaders[];

enum {
    MOST_FILES = 5,
    LOG_SIZE = 2048,
};

static const struct {
    const char *name;
    const char *vertex[MOST_FILES];
    const char *fragment[MOST_FILES];
    bool is_ground;
} recipes[RW_PROGRAM_COUNT] = {
    [RW_PROGRAM_CASTER] = {"caster",
                           {"instance.glsl", "cascades.glsl", "caster_vertex.glsl"},
                           {"caster_fragment.glsl"}},
    [RW_PROGRAM_SURFACE] = {"surface",
                            {"instance.glsl", "srgb.glsl", "surface_vertex.glsl"},
                            {"cascades.glsl", "sunlight.glsl", "srgb.glsl",
                             "surface_fragment.glsl"}},
    [RW_PROGRAM_GROUND_CASTER] = {"ground caster",
                                  {"ground.glsl", "cascades.glsl", "caster_vertex.glsl"},
                                  {"caster_fragment.glsl"},
                                  true},
    [RW_PROGRAM_GROUND_SURFACE] = {"ground surface",
                                   {"ground.glsl", "srgb.glsl", "surface_vertex.glsl"},
                                   {"cascades.glsl", "sunlight.glsl", "srgb.glsl", "palette.glsl",
                                    "surface_fragment.glsl"},
                                   true},
    [RW_PROGRAM_QUAD] = {"quad", {"quad_vertex.glsl"}, {"srgb.glsl", "quad_fragment.glsl"}},
    [RW_PROGRAM_RESOLVE] = {"resolve",
                            {"screen_vertex.glsl"},
                            {"srgb.glsl", "resolve_fragment.glsl"}},
};

static const char *source_of(const char *name) {
    const rw_embedded_file *file = rw_render_shaders;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return file->text;
}

static bool attach(GLuint program, GLenum stage, const char *const files[MOST_FILES],
                   bool is_ground, char log[LOG_SIZE]) {
    char preamble[256];
    snprintf(preamble, sizeof preamble,
             "#version 330 core\n#define MAX_LAMPS %d\n#define MAX_CASCADES %d\n"
             "#define SAMPLES %d\n#define MAX_PALETTE %d\n#define GROUND %d\n",
             RW_MAX_LAMPS, RW_MAX_CASCADES, RW_SAMPLES, RW_MAX_PALETTE, is_ground);
    const char *sources[1 + MOST_FILES] = {preamble};
    GLsizei count = 1;
    for (int i = 0; i < MOST_FILES && files[i]; i++)
        sources[count++] = source_of(files[i]);

    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, char log[LOG_SIZE]) {
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
    return linked;
}

static GLuint build(rw_program program, rw_diagnostics *diagnostics) {
    char log[LOG_SIZE] = "";
    bool is_ground = recipes[program].is_ground;
    GLuint built = glCreateProgram();
    if (attach(built, GL_VERTEX_SHADER, recipes[program].vertex, is_ground, log) &&
        attach(built, GL_FRAGMENT_SHADER, recipes[program].fragment, is_ground, log) &&
        link_program(built, log))
        return built;
    glDeleteProgram(built);
    rw_report(diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver refused the %s shader: %s", recipes[program].name, log);
    return 0;
}

rw_status rw_program_use(rw_gpu *gpu, rw_program which, GLuint *program) {
    rw_gpu_object *object = rw_gpu_object_for(gpu, (rw_gpu_key){RW_GPU_PROGRAM, which, NULL}, 0);
    if (!object)
        return RW_NO_MEMORY;
    if (!object->is_made)
        object->program = build(which, gpu->diagnostics);
    object->is_made = true;
    *program = object->program;
    glUseProgram(*program);
    return *program ? RW_OK : RW_IO;
}
