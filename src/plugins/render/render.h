/* Draws an engine's world with OpenGL 3.3. No driver is loaded until something is drawn. */
#ifndef RW_RENDER_RENDER_H
#define RW_RENDER_RENDER_H

#include "rowan/engine.h"

extern const rw_plugin rw_render_plugin;

/* Draws into the default framebuffer of the current context, and sets the counter "draw_calls".
 * A screen with no area draws nothing. Every failure is reported. */
rw_status rw_render_draw(rw_engine *engine, int width, int height);

/* Draws afresh, and writes an 8-bit RGB PNG. It uses the current context if there is one, and
 * otherwise one of its own, which needs no display. Every failure is reported. */
rw_status rw_render_screenshot(rw_engine *engine, int width, int height, const char *path);

/* Frees the engine's objects in the current context. Call it before that context goes. */
void rw_render_release(rw_engine *engine);

#endif
