/* Draws an engine's world with OpenGL 3.3. No driver is loaded until something is drawn.
 *
 * An engine needs only a scene: it need not have started or run a frame. Each keeps objects of its
 * own, so several may draw in one context. Drawing leaves its target bound, with no test, culling
 * or blending enabled; the viewport and the bound program, arrays, buffers and textures change. */
#ifndef RW_MODULES_RENDER_GL_RENDERER_H
#define RW_MODULES_RENDER_GL_RENDERER_H

#include "modules/render/render.h"

/* It must follow rw_render_plugin. A build without drawing leaves it out. */
extern const rw_plugin rw_gl_plugin;

/* Draws into the default framebuffer of the current context, and sets the counter "draw_calls".
 * A screen with no area draws nothing. Every failure is reported. */
rw_status rw_render_draw(rw_engine *engine, int width, int height);

/* Draws afresh, and writes an 8-bit RGB PNG. It uses the current context if there is one, and
 * otherwise one of its own, which needs no display. Every failure is reported. */
rw_status rw_render_screenshot(rw_engine *engine, int width, int height, const char *path);

/* Where a view is drawn. The picture has the size of the view's `screen`. */
typedef struct rw_render_target {
    uint32_t framebuffer; /* of the current context; 0 is the default one */
    int x, y;             /* the picture's bottom left corner within it */
    bool shows_ui;
} rw_render_target;

/* Draws from any view: see rowan/extend/view.h, and rw_drawing_game_view for the game's own. It
 * touches no pixel outside the picture. Every failure is reported. */
rw_status rw_render_view(rw_engine *engine, const rw_view *view, rw_render_target target);

/* The same into a texture of the engine's own, whose first row is the picture's bottom. That holds
 * the picture until the engine next draws into a texture or takes a screenshot. */
rw_status rw_render_texture(rw_engine *engine, const rw_view *view, bool shows_ui,
                            uint32_t *texture);

/* Frees the engine's objects in the current context. Call it before that context goes, and before
 * the engine does if the context lives on. */
void rw_render_release(rw_engine *engine);

#endif
