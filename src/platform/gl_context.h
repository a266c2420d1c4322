/* An OpenGL 3.3 core context that shows nothing. On Linux it needs no display. */
#ifndef RW_PLATFORM_GL_CONTEXT_H
#define RW_PLATFORM_GL_CONTEXT_H

#include <stdbool.h>

typedef struct rw_offscreen {
    void *display, *context;
} rw_offscreen;

/* Whether this thread has such a context already, or a window's. */
bool rw_context_is_current(void);

/* Makes the context current. Returns NULL, or why there is none. */
const char *rw_offscreen_open(rw_offscreen *offscreen);
void rw_offscreen_close(rw_offscreen *offscreen);

#endif
