/* The way that each vertex of a mesh moves to make its outline. */
#ifndef RW_MODULES_RENDER_GL_OUTLINE_HULLS_H
#define RW_MODULES_RENDER_GL_OUTLINE_HULLS_H

#include "rowan/extend/models.h"

/* Four numbers for each vertex, in a block that the caller frees; NULL when memory runs out.
 * Vertices in one place move as one, so no gap opens at a sharp edge, and a corner moves farther
 * than 1, so that the faces around it move by about 1. */
float *rw_hull_directions(const rw_allocator *allocator, const rw_primitive *primitive);

#endif
