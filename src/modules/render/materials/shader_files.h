/* A game's own GLSL, as text. Only a graphics driver can tell whether it compiles. */
#ifndef RW_MODULES_RENDER_MATERIALS_SHADER_FILES_H
#define RW_MODULES_RENDER_MATERIALS_SHADER_FILES_H

#include "rowan/engine.h"

typedef enum rw_shader_stage {
    RW_VERTEX_STAGE,
    RW_FRAGMENT_STAGE,
} rw_shader_stage;

typedef struct rw_shader {
    const char *file; /* as diagnostics show it */
    const char *text; /* with its `#version` blanked out */
    /* The start of `text`, up to its last `#extension`, which no code may precede. */
    const char *directives;
    uint32_t code_line; /* the first after those */
    int glsl;           /* the desktop GLSL that its `#version` asks for, as in 400; else 0 */
    uint64_t version;
    /* It has a `main`. Otherwise it has a `vertex` or a `fragment`, which Rowan's own calls. */
    bool is_whole;
    const char *output; /* the name of a whole fragment shader's colour */
} rw_shader;

/* NULL for no path, and for a file that fails, which is reported once. It lives as long as any
 * asset. */
const rw_shader *rw_shader_get(rw_engine *engine, rw_shader_stage stage, const char *path);

/* Whether a name stands in it, outside its comments. */
bool rw_shader_mentions(const rw_shader *shader, const char *name);

#endif
