/* Reads a picture back from OpenGL and saves it. */
#ifndef RW_MODULES_RENDER_GL_CAPTURE_H
#define RW_MODULES_RENDER_GL_CAPTURE_H

#include "rowan/base.h"

/* Writes the bound framebuffer as an 8-bit RGB PNG, whole or not at all. It reports nothing. */
rw_status rw_capture_png(const rw_files *files, const rw_allocator *allocator, int width,
                         int height, const char *path);

#endif
