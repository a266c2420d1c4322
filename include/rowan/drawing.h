/* Drawing from a plugin. Nothing is kept from one picture to the next. Part of librowan. */
#ifndef ROWAN_DRAWING_H
#define ROWAN_DRAWING_H

#include "rowan/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One picture in the making. It lives until the painter returns. */
typedef struct rw_canvas rw_canvas;

/* A painter runs for each view that is drawn, the editor's too: several times in a frame, or never,
 * and also in a game that has not been started. So it must not change the game. */
typedef void rw_paint_function(rw_canvas *canvas, void *user);

/* For a plugin's setup. Either function may be NULL. `screen` draws over the finished world, and is
 * left out of the views that show no UI. */
rw_status rw_engine_add_painter(rw_engine *engine, rw_paint_function *world,
                                rw_paint_function *screen, void *user);

typedef enum rw_filter {
    RW_FILTER_NEAREST, /* each pixel shows one texel, unchanged; edges are not smoothed */
    RW_FILTER_LINEAR,
} rw_filter;

/* A texture or a model that cannot be loaded is reported once, and a placeholder is drawn. */
typedef struct rw_brush {
    rw_color color;      /* multiplies the texture; with an alpha of 0 nothing is drawn */
    const char *texture; /* a path from the project's root; NULL for plain colour */
    int32_t order;       /* in the world, as a sprite's: the higher is drawn over the lower */
    bool additive;
} rw_brush;

/* In the world. These three are unlit and seen from both sides, and opaque solids hide them.
 * A quad's corners are its top left, top right, bottom left and bottom right. A line and a disc
 * face the view, and their sizes are in metres. */
void rw_draw_quad(rw_canvas *canvas, const rw_vec3 corners[4], const rw_brush *brush);
void rw_draw_line(rw_canvas *canvas, rw_vec3 from, rw_vec3 to, double width, const rw_brush *brush);
void rw_draw_disc(rw_canvas *canvas, rw_vec3 centre, double radius, const rw_brush *brush);

/* A lit model, named as by a `mesh_renderer`. `path` must live until the frame has been drawn. */
void rw_draw_model(rw_canvas *canvas, const char *path, const rw_affine *placement, rw_color tint);

/* On the screen, in pixels from the top left. */
void rw_draw_screen_rect(rw_canvas *canvas, rw_vec2 corner, rw_vec2 size, const rw_brush *brush);

/* In pixels. */
rw_vec2 rw_canvas_size(const rw_canvas *canvas);

/* The pixel that shows a position. False for one that is behind a perspective view. */
bool rw_canvas_project(const rw_canvas *canvas, rw_vec3 position, rw_vec2 *pixel);

#ifdef __cplusplus
}
#endif

#endif
