/* The drawing that a game's own plugins get, on top of the canvas's quads. */
#include "rowan/drawing.h"
#include "core/base/maths.h"
#include "rowan/extend/canvas.h"
#include "rowan/extend/engine.h"

rw_status rw_engine_add_painter(rw_engine *engine, rw_paint_function *world,
                                rw_paint_function *screen, void *user) {
    rw_painter painter = {.paint_world = world, .paint_screen = screen, .user = user};
    return rw_drawing_add_painter(engine, &painter);
}

static rw_fill fill_of(rw_canvas *canvas, const rw_brush *brush) {
    return (rw_fill){.image = brush->texture
                                  ? rw_image_get(rw_engine_assets(canvas->engine), brush->texture)
                                  : NULL,
                     .color = brush->color,
                     .filter = RW_FILTER_LINEAR,
                     .blend = brush->additive ? RW_BLEND_ADDITIVE : RW_BLEND_ALPHA};
}

static void add(rw_canvas *canvas, rw_quad quad, const rw_brush *brush) {
    rw_vec3 centre = {0, 0, 0};
    for (size_t i = 0; i < RW_COUNT(quad.corners); i++)
        centre = rw_vec3_add(centre, rw_vec3_times(quad.corners[i], 0.25));
    if (!rw_vec3_is_finite(centre))
        return;
    quad.fill = fill_of(canvas, brush);
    rw_canvas_begin_group(canvas, (rw_node){0}, brush->order, centre);
    rw_canvas_add_quad(canvas, &quad);
}

/* From the middle of its left side to the middle of its right one. */
static rw_quad strip(rw_vec3 left, rw_vec3 right, rw_vec3 half_height) {
    return (rw_quad){.corners = {rw_vec3_add(left, half_height), rw_vec3_add(right, half_height),
                                 rw_vec3_subtract(left, half_height),
                                 rw_vec3_subtract(right, half_height)}};
}

void rw_draw_quad(rw_canvas *canvas, const rw_vec3 corners[4], const rw_brush *brush) {
    add(canvas, (rw_quad){.corners = {corners[0], corners[1], corners[2], corners[3]}}, brush);
}

void rw_draw_line(rw_canvas *canvas, rw_vec3 from, rw_vec3 to, double width,
                  const rw_brush *brush) {
    const rw_view *view = &canvas->view;
    rw_vec3 sight = view->orthographic ? view->forward : rw_vec3_subtract(from, view->position);
    rw_vec3 across = rw_vec3_normalized(rw_vec3_cross(rw_vec3_subtract(to, from), sight));
    add(canvas, strip(from, to, rw_vec3_times(across, width / 2)), brush);
}

void rw_draw_disc(rw_canvas *canvas, rw_vec3 centre, double radius, const rw_brush *brush) {
    rw_vec3 right = rw_vec3_times(canvas->view.right, radius);
    rw_quad quad = strip(rw_vec3_subtract(centre, right), rw_vec3_add(centre, right),
                         rw_vec3_times(canvas->view.up, radius));
    quad.is_round = true;
    add(canvas, quad, brush);
}

void rw_draw_model(rw_canvas *canvas, const char *path, const rw_affine *placement, rw_color tint) {
    rw_canvas_add_model(canvas,
                        &(rw_painted_model){.path = path, .placement = *placement, .color = tint});
}

void rw_draw_screen_rect(rw_canvas *canvas, rw_vec2 corner, rw_vec2 size, const rw_brush *brush) {
    rw_screen_quad quad = {.rect = {corner, {corner.x + size.x, corner.y + size.y}},
                           .fill = fill_of(canvas, brush)};
    rw_canvas_add_screen_quad(canvas, &quad);
}

rw_vec2 rw_canvas_size(const rw_canvas *canvas) {
    return canvas->view.screen;
}

bool rw_canvas_project(const rw_canvas *canvas, rw_vec3 position, rw_vec2 *pixel) {
    return rw_view_project(&canvas->view, position, pixel);
}
