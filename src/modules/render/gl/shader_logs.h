/* Turns what a graphics driver says of a game's shader into a diagnostic. */
#ifndef RW_MODULES_RENDER_GL_SHADER_LOGS_H
#define RW_MODULES_RENDER_GL_SHADER_LOGS_H

#include "modules/render/materials/shader_files.h"
#include "rowan/extend/diagnostics.h"

/* Reports the log's first error, at its line if it gives one. */
void rw_shader_report(rw_diagnostics *diagnostics, const rw_shader *shader, const char *log);

#endif
