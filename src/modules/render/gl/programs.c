#include "modules/render/gl/programs.h"

#include "core/base/embedded.h"
#include "modules/render/gl/blocks.h"
#include "modules/render/gl/gpu_textures.h"
#include "modules/render/gl/shader_logs.h"
#include "modules/render/gl/uploads.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

extern const rw_embedded_file rw_render_shaders[];

enum {
    MOST_PIECES = 10,
    PREAMBLE_SIZE = 2048,
    LOG_SIZE = 4096,
    FEATURE_BITS = 20,
    OWN_GLSL = 330,
};

/* In the order of their bits. */
static const char *const feature_names[] = {"CASTER",          "OUTLINE",
                                            "GROUND",          "SKINNED",
                                            "MORPHED",         "UNLIT",
                                            "MASKED",          "BLENDED",
                                            "IN_SRGB",         "ON_SCREEN",
                                            "SHAPED",          "CUT",
                                            "FILTERED",        "MIPMAPPED",
                                            "HAS_COLOR_MAP",   "HAS_METAL_ROUGH_MAP",
                                            "HAS_NORMAL_MAP",  "HAS_OCCLUSION_MAP",
                                            "HAS_EMISSIVE_MAP"};

static const struct {
    const char *name;
    int value;
} constants[] =
    {
        {"MAX_LAMPS", RW_MAX_LAMPS},
        {"MAX_CASCADES", RW_MAX_CASCADES},
        {"MAX_PALETTE", RW_MAX_PALETTE},
        {"INSTANCES_IN_A_ROW", RW_INSTANCES_IN_A_ROW},
        {"QUADS_IN_A_ROW", RW_QUADS_IN_A_ROW},
        {"TEXELS_IN_A_ROW", RW_TEXELS_IN_A_ROW},
        {"PATCHES_IN_A_ROW", RW_PATCHES_IN_A_ROW},
        {"PATCH_CELLS", RW_PATCH_CELLS},
        {"MAP_COLOR", RW_MAP_COLOR},
        {"MAP_METAL_ROUGH", RW_MAP_METAL_ROUGH},
        {"MAP_NORMAL", RW_MAP_NORMAL},
        {"MAP_OCCLUSION", RW_MAP_OCCLUSION},
        {"MAP_EMISSIVE", RW_MAP_EMISSIVE},
        {"MAP_COUNT", RW_MAP_COUNT},
},
  samplers[] =
      {
          {"shadow_map", RW_UNIT_SHADOW_MAP},
          {"ground_heights", RW_UNIT_HEIGHTS},
          {"ground_paint", RW_UNIT_PAINT},
          {"instance_texels", RW_UNIT_INSTANCES},
          {"quad_texels", RW_UNIT_QUADS},
          {"pose_texels", RW_UNIT_POSES},
          {"morph_texels", RW_UNIT_MORPHS},
          {"backdrop", RW_UNIT_BACKDROP},
          {"image", RW_UNIT_IMAGE},
          {"texture0", RW_UNIT_IMAGE + RW_MAP_COLOR},
          {"color_map", RW_UNIT_IMAGE + RW_MAP_COLOR},
          {"metal_rough_map", RW_UNIT_IMAGE + RW_MAP_METAL_ROUGH},
          {"normal_map", RW_UNIT_IMAGE + RW_MAP_NORMAL},
          {"occlusion_map", RW_UNIT_IMAGE + RW_MAP_OCCLUSION},
          {"emissive_map", RW_UNIT_IMAGE + RW_MAP_EMISSIVE},
},
  whole_attributes[] =
      {
          {"vertexPosition", RW_STREAM_POSITION},   {"vertexNormal", RW_STREAM_NORMAL},
          {"vertexTangent", RW_STREAM_TANGENT},     {"vertexTexCoord", RW_STREAM_UV},
          {"vertexTexCoord2", RW_STREAM_SECOND_UV}, {"vertexColor", RW_STREAM_COLOR},
},
  blocks[] = {{"Frame", RW_BLOCK_FRAME}, {"RwMaterial", RW_BLOCK_MATERIAL}};

typedef struct building {
    const rw_recipe *recipe;
    GLuint program;
    char preamble[PREAMBLE_SIZE];
    char log[LOG_SIZE];
    const rw_shader *culprit; /* once a step has failed; NULL for Rowan's own */
} building;

static const char *file(const char *name) {
    const rw_embedded_file *found = rw_render_shaders;
    while (found->name && strcmp(found->name, name) != 0)
        found++;
    assert(found->name);
    return found->text;
}

static void define(building *work, const char *name, int value) {
    size_t length = strlen(work->preamble);
    snprintf(work->preamble + length, PREAMBLE_SIZE - length, "#define %s %d\n", name, value);
}

static void write_preamble(building *work) {
    const rw_recipe *recipe = work->recipe;
    for (size_t i = 0; i < RW_COUNT(constants); i++)
        define(work, constants[i].name, constants[i].value);
    for (size_t i = 0; i < RW_COUNT(feature_names); i++)
        define(work, feature_names[i], (int)(recipe->features >> i & 1));
    define(work, "CUSTOM_VERTEX", recipe->vertex != NULL);
    define(work, "CUSTOM_FRAGMENT", recipe->fragment != NULL);
    define(work, "WHOLE_FRAGMENT", rw_is_whole(recipe->fragment));
}

/* A file that asks for more than the driver has may not need it, so it gets the newest there is. */
static int glsl_for(const rw_shader *author) {
    int asked = author && author->glsl > OWN_GLSL ? author->glsl : OWN_GLSL;
    return asked > OWN_GLSL && asked > epoxy_glsl_version() ? epoxy_glsl_version() : asked;
}

/* Compiles the pieces, up to a NULL, as one shader of the program. */
static bool attach(building *work, GLenum stage, const rw_shader *author,
                   const char *const pieces[MOST_PIECES]) {
    char version_line[32];
    snprintf(version_line, sizeof version_line, "#version %d core\n", glsl_for(author));
    const char *sources[1 + MOST_PIECES] = {version_line};
    GLsizei count = 1;
    for (size_t i = 0; i < MOST_PIECES && pieces[i]; i++)
        sources[count++] = pieces[i];
    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, work->log);
    glAttachShader(work->program, shader);
    glDeleteShader(shader);
    work->culprit = author;
    return compiled;
}

#define PIECES(...) ((const char *const[MOST_PIECES]){__VA_ARGS__})

/* A game's text is a shader of its own, so that its names meet few of Rowan's. */
static bool attach_hook(building *work, GLenum stage, const rw_shader *hook) {
    if (!hook)
        return true;
    char line[32];
    snprintf(line, sizeof line, "#line %u\n", hook->code_line);
    return attach(work, stage, hook,
                  PIECES("#line 1\n", hook->directives, file("hooks.glsl"), line,
                         hook->text + strlen(hook->directives)));
}

static bool attach_surface_vertex(building *work) {
    const rw_shader *custom = work->recipe->vertex;
    if (rw_is_whole(custom))
        return attach(work, GL_VERTEX_SHADER, custom, PIECES("#line 1\n", custom->text));
    bool is_ground = work->recipe->features & RW_FEATURE_GROUND;
    return attach_hook(work, GL_VERTEX_SHADER, custom) &&
           attach(work, GL_VERTEX_SHADER, NULL,
                  PIECES(work->preamble, "#define BETWEEN out\n", file("hooks.glsl"),
                         file("blocks.glsl"), file("srgb.glsl"), file("attributes.glsl"),
                         file(is_ground ? "ground.glsl" : "instance.glsl"), file("shaded.glsl"),
                         file("surface_vertex.glsl")));
}

static bool attach_whole_fragment(building *work) {
    const rw_shader *custom = work->recipe->fragment;
    const char *output = custom ? custom->output : "finalColor";
    return attach(work, GL_FRAGMENT_SHADER, NULL, PIECES(file("srgb.glsl"))) &&
           attach(work, GL_FRAGMENT_SHADER, custom,
                  PIECES(custom ? "" : work->preamble, "#define main whole_main\n#line 1\n",
                         custom ? custom->text : file("whole_fragment.glsl"),
                         "\n#define WHOLE_OUTPUT ", output, "\n", file("whole_ending.glsl")));
}

static bool attach_surface_fragment(building *work) {
    const rw_recipe *recipe = work->recipe;
    if (rw_is_whole(recipe->fragment) || (rw_is_whole(recipe->vertex) && !recipe->fragment))
        return attach_whole_fragment(work);
    return attach_hook(work, GL_FRAGMENT_SHADER, recipe->fragment) &&
           attach(work, GL_FRAGMENT_SHADER, NULL,
                  PIECES(work->preamble, "#define BETWEEN in\n", file("hooks.glsl"),
                         file("blocks.glsl"), file("srgb.glsl"), file("sunlight.glsl"),
                         file("lighting.glsl"), file("shaded.glsl"),
                         file("surface_fragment.glsl")));
}

static bool attach_all(building *work) {
    if (work->recipe->program == RW_PROGRAM_SURFACE)
        return attach_surface_vertex(work) && attach_surface_fragment(work);
    bool is_quad = work->recipe->program == RW_PROGRAM_QUAD;
    bool reads_backdrop = work->recipe->features & RW_FEATURE_BLENDED;
    return attach(
               work, GL_VERTEX_SHADER, NULL,
               PIECES(work->preamble, file(is_quad ? "quad_vertex.glsl" : "screen_vertex.glsl"))) &&
           attach(work, GL_FRAGMENT_SHADER, NULL,
                  PIECES(work->preamble, file("srgb.glsl"),
                         reads_backdrop ? file("blend_modes.glsl") : "",
                         file(is_quad ? "quad_fragment.glsl" : "resolve_fragment.glsl")));
}

static bool link_program(building *work) {
    for (size_t i = 0; i < RW_COUNT(whole_attributes); i++)
        glBindAttribLocation(work->program, (GLuint)whole_attributes[i].value,
                             whole_attributes[i].name);
    GLint linked = GL_FALSE;
    glLinkProgram(work->program);
    glGetProgramiv(work->program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(work->program, LOG_SIZE, NULL, work->log);
    work->culprit = work->recipe->fragment ? work->recipe->fragment : work->recipe->vertex;
    return linked;
}

static void connect(GLuint program) {
    glUseProgram(program);
    for (size_t i = 0; i < RW_COUNT(samplers); i++)
        rw_set_int(program, samplers[i].name, samplers[i].value);
    for (size_t i = 0; i < RW_COUNT(blocks); i++) {
        GLuint index = glGetUniformBlockIndex(program, blocks[i].name);
        if (index != GL_INVALID_INDEX)
            glUniformBlockBinding(program, index, (GLuint)blocks[i].value);
    }
}

/* A game's shader goes into several programs, but is blamed once. */
static void blame(rw_gpu *gpu, const building *work) {
    if (!work->culprit) {
        rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
                  "the graphics driver refused one of Rowan's shaders: %s", work->log);
        return;
    }
    rw_gpu_key key = {RW_GPU_BLAME, 0, work->culprit};
    rw_gpu_object *record = rw_gpu_object_for(gpu, key, work->culprit->version);
    if (!record || !record->is_made)
        rw_shader_report(gpu->diagnostics, work->culprit, work->log);
    if (record)
        record->is_made = true;
}

/* Gives 0 on failure. */
static GLuint build(rw_gpu *gpu, const rw_recipe *recipe) {
    building work = {.recipe = recipe, .program = glCreateProgram()};
    write_preamble(&work);
    if (attach_all(&work) && link_program(&work)) {
        connect(work.program);
        return work.program;
    }
    glDeleteProgram(work.program);
    blame(gpu, &work);
    return 0;
}

/* NULL when memory runs out. */
static rw_gpu_object *object_of(rw_gpu *gpu, const rw_recipe *recipe) {
    uint64_t variant = recipe->vertex ? recipe->vertex->version : 0;
    variant = (variant << FEATURE_BITS | recipe->features) << 2 | recipe->program;
    return rw_gpu_object_for(gpu, (rw_gpu_key){RW_GPU_PROGRAM, variant, recipe->fragment},
                             recipe->fragment ? recipe->fragment->version : 0);
}

static rw_status find_or_build(rw_gpu *gpu, const rw_recipe *recipe, GLuint *program) {
    rw_gpu_object *object = object_of(gpu, recipe);
    if (object && !object->is_made) {
        GLuint built = build(gpu, recipe);
        /* Building may have moved the object. */
        object = object_of(gpu, recipe);
        if (object)
            *object = (rw_gpu_object){object->key, object->version, object->last_frame,
                                      .is_made = true, .program = built};
    }
    if (!object)
        return RW_NO_MEMORY;
    *program = object->program;
    return *program ? RW_OK : RW_IO;
}

rw_status rw_program_use(rw_gpu *gpu, rw_recipe *recipe, GLuint *program) {
    rw_status status = find_or_build(gpu, recipe, program);
    if (status == RW_IO && (recipe->vertex || recipe->fragment)) {
        recipe->vertex = recipe->fragment = NULL;
        status = find_or_build(gpu, recipe, program);
    }
    if (status == RW_OK)
        glUseProgram(*program);
    return status;
}

void rw_program_check_alone(rw_gpu *gpu, rw_shader_stage stage, const rw_shader *shader) {
    bool is_vertex = stage == RW_VERTEX_STAGE;
    const rw_recipe recipe = {RW_PROGRAM_SURFACE, 0, is_vertex ? shader : NULL,
                              is_vertex ? NULL : shader};
    building work = {.recipe = &recipe, .program = glCreateProgram()};
    write_preamble(&work);
    if (!(is_vertex ? attach_surface_vertex(&work) : attach_surface_fragment(&work)))
        blame(gpu, &work);
    glDeleteProgram(work.program);
}

void rw_program_check(rw_gpu *gpu, const rw_shader *vertex, const rw_shader *fragment) {
    const rw_recipe recipe = {RW_PROGRAM_SURFACE, 0, vertex, fragment};
    GLuint program = 0;
    find_or_build(gpu, &recipe, &program);
    /* A fault in the first has kept the second from the compiler. */
    if (!program && vertex && fragment)
        rw_program_check_alone(gpu, RW_FRAGMENT_STAGE, fragment);
}
