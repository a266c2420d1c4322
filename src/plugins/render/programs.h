/* The shader programs, each put together from files in shaders/. */
#ifndef RW_RENDER_PROGRAMS_H
#define RW_RENDER_PROGRAMS_H

#include "base/diagnostics.h"

#include <epoxy/gl.h>

enum {
    RW_SAMPLES = 4,
};

typedef enum rw_program {
    RW_PROGRAM_CASTER,
    RW_PROGRAM_SURFACE,
    RW_PROGRAM_GROUND_CASTER,
    RW_PROGRAM_GROUND_SURFACE,
    RW_PROGRAM_RESOLVE,
    RW_PROGRAM_COUNT,
} rw_program;

/* Gives 0 on failure, which is reported with the driver's log. */
GLuint rw_program_build(rw_program program, rw_diagnostics *diagnostics);

#endif
