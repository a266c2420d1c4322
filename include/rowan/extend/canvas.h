/* Where plugins meet the renderer. A plugin adds a painter, which the renderer calls for each view
 * that it draws, and which hands it unlit quads: in the world, or on the screen. */
#ifndef ROWAN_EXTEND_CANVAS_H
#define ROWAN_EXTEND_CANVAS_H

#include "rowan/drawing.h"
#include "rowan/extend/images.h"
#include "rowan/extend/view.h"

/* The options of a `filter` property. */
extern const char *const rw_filter_names[];

typedef enum rw_blend {
    RW_BLEND_ALPHA,
    RW_BLEND_ADDITIVE,
    RW_BLEND_PREMULTIPLIED, /* as alpha, for an image whose colours have been multiplied by it */
    RW_BLEND_SCREEN,
    RW_BLEND_MULTIPLY,
    /* These are as in CSS, and only for the world. Each batch copies the picture beneath it. */
    RW_BLEND_OVERLAY,
    RW_BLEND_DARKEN,
    RW_BLEND_LIGHTEN,
    RW_BLEND_COLOR_DODGE,
    RW_BLEND_COLOR_BURN,
    RW_BLEND_HARD_LIGHT,
    RW_BLEND_SOFT_LIGHT,
    RW_BLEND_DIFFERENCE,
    RW_BLEND_EXCLUSION,
} rw_blend;

/* The diagonal comes first, and swaps the image's X and Y. */
enum {
    RW_FLIP_X = 1 << 0,
    RW_FLIP_Y = 1 << 1,
    RW_FLIP_DIAGONAL = 1 << 2,
};

/* What a quad is filled with. */
typedef struct rw_fill {
    const rw_image *image; /* NULL for plain colour; it must live until the view has been drawn */
    rw_rect source;        /* in texels, and nothing outside it shows; with no area, all of them */
    rw_color color;        /* multiplies the image */
    rw_filter filter;
    rw_blend blend;
    uint8_t flips;
} rw_fill;

/* The texels that a fill with an image shows. */
rw_rect rw_fill_source(const rw_fill *fill);

/* Seen from both sides. Quads that are given the very same corners meet without a seam. */
typedef struct rw_quad {
    rw_vec3 corners[4]; /* of the fill: top left, top right, bottom left, bottom right */
    rw_fill fill;
    bool is_round; /* only the ellipse within it is drawn */
} rw_quad;

/* An empty quad over a rectangle of the XY plane of `placement`, with its top toward +Y. */
rw_quad rw_quad_over(const rw_affine *placement, rw_rect rect);

/* In pixels from the top left. */
typedef struct rw_screen_quad {
    rw_rect rect;
    rw_fill fill;
    float radius; /* of its corners */
    float border; /* above 0, only a rim so many pixels wide is drawn */
    bool is_clipped;
    rw_rect clip;
} rw_screen_quad;

/* A lit model at rest, tinted. */
typedef struct rw_painted_model {
    const char *path; /* as a `mesh_renderer` has it; it must live until the view has been drawn */
    rw_affine placement;
    rw_color color;
} rw_painted_model;

/* Quads of the world that are drawn one after another. */
typedef struct rw_quad_group {
    rw_node node;
    int64_t order;
    double depth;
    uint32_t first, count;
} rw_quad_group;

/* What painters add to. They read `view`, whose `screen` is the picture's size, and leave the rest
 * to the functions below. */
typedef struct rw_canvas {
    rw_view view;

    rw_engine *engine;
    const rw_allocator *allocator;
    rw_volume volume;
    RW_ARRAY(rw_quad_group) groups;
    RW_ARRAY(rw_quad) quads;
    RW_ARRAY(rw_screen_quad) screen_quads;
    RW_ARRAY(rw_painted_model) models;
    bool failed; /* memory ran out */
} rw_canvas;

/* Each function may be NULL. They also run in an engine that has a scene but was never started, and
 * may run several times in a frame, or never; so they must not change the game. */
typedef struct rw_painter {
    void (*paint_world)(rw_canvas *canvas, void *user);
    void (*paint_screen)(rw_canvas *canvas, void *user);
    /* The part of its own XY plane that a node with `component` covers; false if it has none.
     * A view without a camera frames these. */
    bool (*extent)(rw_node node, rw_rect *rect, void *user);
    rw_component component;
    void *user;
} rw_painter;

/* For a plugin's setup. The painter is copied. */
rw_status rw_drawing_add_painter(rw_engine *engine, const rw_painter *painter);

/* The view that the game is drawn from, on a screen of this size. RW_NOT_FOUND without a renderer.
 */
rw_status rw_drawing_game_view(rw_engine *engine, rw_vec2 screen, rw_view *view);

/* The same on the game's own screen, for a public function: a failure sets the last error. */
rw_status rw_drawing_screen_view(rw_engine *engine, rw_view *view);

/* Starts a group for the quads that follow. Groups, and see-through solids, whose order is 0, are
 * drawn by rising order; then from the farthest `position`; then in the scene order of their nodes,
 * which may be null; then as they came. Opaque solids hide what lies behind them. */
void rw_canvas_begin_group(rw_canvas *canvas, rw_node node, int64_t order, rw_vec3 position);

/* One that is out of view is dropped. */
void rw_canvas_add_quad(rw_canvas *canvas, const rw_quad *quad);

/* Fills rw_quad_over and adds it. */
void rw_canvas_add_rect(rw_canvas *canvas, const rw_affine *placement, rw_rect rect,
                        const rw_fill *fill);

void rw_canvas_add_model(rw_canvas *canvas, const rw_painted_model *model);

/* These are drawn last, as they came, and blended in sRGB. */
void rw_canvas_add_screen_quad(rw_canvas *canvas, const rw_screen_quad *quad);

/* Narrows a rectangle of the XY plane of `placement` to the bounds of what the view shows of it.
 * False if that is nothing. */
bool rw_canvas_visible_part(const rw_canvas *canvas, const rw_affine *placement, rw_rect *rect);

/* What follows is for the renderer and the engine. */

typedef rw_status rw_view_finder(void *user, rw_vec2 screen, rw_view *view);

/* Empty when zeroed. */
typedef struct rw_drawing {
    RW_ARRAY(rw_painter) painters;
    rw_view_finder *find_view;
    void *user;
} rw_drawing;

rw_drawing *rw_engine_drawing(rw_engine *engine);

/* Empties a canvas, which starts zeroed, and has every painter fill it. */
rw_status rw_canvas_paint(rw_canvas *canvas, rw_engine *engine, const rw_view *view,
                          bool with_screen);
void rw_canvas_free(rw_canvas *canvas);

#endif
