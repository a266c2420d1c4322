#include "rowan/extend/canvas.h"

#include "core/base/maths.h"
#include "engine/state.h"

const char *const rw_filter_names[] = {"nearest|point", "linear|smooth", NULL};

rw_drawing *rw_engine_drawing(rw_engine *engine) {
    return &engine->drawing;
}

rw_status rw_drawing_add_painter(rw_engine *engine, const rw_painter *painter) {
    bool kept = rw_array_push(rw_engine_allocator(engine), &engine->drawing.painters, *painter);
    return kept ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_drawing_game_view(rw_engine *engine, rw_vec2 screen, rw_view *view) {
    const rw_drawing *drawing = &engine->drawing;
    return drawing->find_view ? drawing->find_view(drawing->user, screen, view) : RW_NOT_FOUND;
}

rw_status rw_drawing_screen_view(rw_engine *engine, rw_view *view) {
    rw_status status = rw_drawing_game_view(engine, rw_input_screen_size(engine), view);
    return status == RW_NOT_FOUND
               ? rw_engine_fail(engine, RW_INVALID, "there is no view without a renderer")
               : status;
}

void rw_canvas_begin_group(rw_canvas *canvas, rw_node node, int64_t order, rw_vec3 position) {
    if (canvas->groups.count > 0 && canvas->groups.items[canvas->groups.count - 1].count == 0)
        canvas->groups.count--;
    double depth = rw_view_depth(&canvas->view, position);
    rw_quad_group group = {node, order, isfinite(depth) ? depth : 0, canvas->quads.count, 0};
    canvas->failed |= !rw_array_push(canvas->allocator, &canvas->groups, group);
}

/* Above 0 outside one side of the canvas's volume. */
static double overshoot(const rw_canvas *canvas, size_t side, rw_vec3 point) {
    const rw_half_space *half = &canvas->volume.sides[side];
    return rw_vec3_dot(rw_vec3_subtract(point, canvas->volume.origin), half->normal) -
           half->distance;
}

static bool may_be_seen(const rw_canvas *canvas, const rw_vec3 corners[4]) {
    for (size_t side = 0; side < RW_COUNT(canvas->volume.sides); side++) {
        int outside = 0;
        while (outside < 4 && overshoot(canvas, side, corners[outside]) > 0)
            outside++;
        if (outside == 4)
            return false;
    }
    return rw_vec3_is_finite(
        rw_vec3_add(rw_vec3_add(corners[0], corners[1]), rw_vec3_add(corners[2], corners[3])));
}

static bool shows(const rw_fill *fill) {
    const rw_image *image = fill->image;
    return fill->color.a > 0 && (!image || (image->width > 0 && image->height > 0));
}

void rw_canvas_add_quad(rw_canvas *canvas, const rw_quad *quad) {
    if (!shows(&quad->fill) || !may_be_seen(canvas, quad->corners))
        return;
    if (canvas->groups.count == 0)
        rw_canvas_begin_group(canvas, (rw_node){0}, 0, quad->corners[0]);
    canvas->failed = canvas->failed || !rw_array_push(canvas->allocator, &canvas->quads, *quad);
    if (!canvas->failed)
        canvas->groups.items[canvas->groups.count - 1].count++;
}

static inline rw_vec3 on_plane(const rw_affine *placement, double x, double y) {
    rw_vec3 across = rw_vec3_times(rw_vec3_from_floats(placement->x_axis), x);
    rw_vec3 upward = rw_vec3_times(rw_vec3_from_floats(placement->y_axis), y);
    return rw_vec3_add(rw_vec3_add(across, upward), placement->position);
}

static inline void set_corners(rw_vec3 corners[4], const rw_affine *placement, rw_rect rect) {
    corners[0] = on_plane(placement, rect.low.x, rect.high.y);
    corners[1] = on_plane(placement, rect.high.x, rect.high.y);
    corners[2] = on_plane(placement, rect.low.x, rect.low.y);
    corners[3] = on_plane(placement, rect.high.x, rect.low.y);
}

rw_quad rw_quad_over(const rw_affine *placement, rw_rect rect) {
    rw_quad quad = {0};
    set_corners(quad.corners, placement, rect);
    return quad;
}

void rw_canvas_add_rect(rw_canvas *canvas, const rw_affine *placement, rw_rect rect,
                        const rw_fill *fill) {
    rw_quad quad;
    set_corners(quad.corners, placement, rect);
    quad.fill = *fill;
    quad.is_round = false;
    rw_canvas_add_quad(canvas, &quad);
}

rw_rect rw_fill_source(const rw_fill *fill) {
    rw_rect source = fill->source;
    if (fill->image->is_placeholder ||
        !(source.low.x < source.high.x && source.low.y < source.high.y))
        return (rw_rect){.high = {fill->image->width, fill->image->height}};
    return source;
}

void rw_canvas_add_model(rw_canvas *canvas, const rw_painted_model *model) {
    canvas->failed |= !rw_array_push(canvas->allocator, &canvas->models, *model);
}

static bool overlap(rw_rect first, rw_rect second) {
    return fmax(first.low.x, second.low.x) < fmin(first.high.x, second.high.x) &&
           fmax(first.low.y, second.low.y) < fmin(first.high.y, second.high.y);
}

void rw_canvas_add_screen_quad(rw_canvas *canvas, const rw_screen_quad *quad) {
    rw_rect rect = quad->rect;
    if (shows(&quad->fill) && isfinite(rect.low.x + rect.low.y + rect.high.x + rect.high.y) &&
        overlap(rect, (rw_rect){.high = canvas->view.screen}) &&
        (!quad->is_clipped || overlap(rect, quad->clip)))
        canvas->failed |= !rw_array_push(canvas->allocator, &canvas->screen_quads, *quad);
}

/* Each of six cuts adds at most one corner to a convex four; the rest is room for rounding. */
typedef struct polygon {
    rw_vec2 corners[16];
    size_t count;
} polygon;

static void add_corner(polygon *shape, rw_vec2 corner) {
    if (shape->count < RW_COUNT(shape->corners))
        shape->corners[shape->count++] = corner;
}

static polygon cut(const rw_canvas *canvas, const rw_affine *placement, size_t side,
                   const polygon *shape) {
    polygon rest = {0};
    for (size_t i = 0; i < shape->count; i++) {
        rw_vec2 from = shape->corners[i];
        rw_vec2 to = shape->corners[(i + 1) % shape->count];
        double before = overshoot(canvas, side, on_plane(placement, from.x, from.y));
        double after = overshoot(canvas, side, on_plane(placement, to.x, to.y));
        if (before <= 0)
            add_corner(&rest, from);
        if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
            double share = before / (before - after);
            add_corner(&rest, (rw_vec2){from.x + (to.x - from.x) * share,
                                        from.y + (to.y - from.y) * share});
        }
    }
    return rest;
}

bool rw_canvas_visible_part(const rw_canvas *canvas, const rw_affine *placement, rw_rect *rect) {
    polygon shape = {
        {rect->low, {rect->high.x, rect->low.y}, rect->high, {rect->low.x, rect->high.y}}, 4};
    for (size_t side = 0; side < RW_COUNT(canvas->volume.sides); side++)
        shape = cut(canvas, placement, side, &shape);
    if (shape.count == 0)
        return false;
    *rect = (rw_rect){shape.corners[0], shape.corners[0]};
    for (size_t i = 1; i < shape.count; i++) {
        rw_vec2 corner = shape.corners[i];
        rect->low = (rw_vec2){fmin(rect->low.x, corner.x), fmin(rect->low.y, corner.y)};
        rect->high = (rw_vec2){fmax(rect->high.x, corner.x), fmax(rect->high.y, corner.y)};
    }
    return true;
}

/* An orthographic view shows flat things from its own plane on, so a 2D camera needs no Z. */
static rw_volume volume_for_quads(const rw_view *view) {
    rw_view widened = *view;
    if (view->orthographic)
        widened.near = fmin(view->near, -1e-6);
    return rw_view_volume(&widened);
}

rw_status rw_canvas_paint(rw_canvas *canvas, rw_engine *engine, const rw_view *view,
                          bool with_screen) {
    canvas->view = *view;
    canvas->engine = engine;
    canvas->allocator = rw_engine_allocator(engine);
    canvas->volume = volume_for_quads(view);
    canvas->groups.count = 0;
    canvas->quads.count = 0;
    canvas->screen_quads.count = 0;
    canvas->models.count = 0;
    canvas->failed = false;
    for (uint32_t i = 0; i < engine->drawing.painters.count; i++) {
        const rw_painter *painter = &engine->drawing.painters.items[i];
        if (painter->paint_world)
            painter->paint_world(canvas, painter->user);
        if (painter->paint_screen && with_screen)
            painter->paint_screen(canvas, painter->user);
    }
    return canvas->failed ? RW_NO_MEMORY : RW_OK;
}

void rw_canvas_free(rw_canvas *canvas) {
    if (!canvas->allocator)
        return;
    rw_array_free(canvas->allocator, &canvas->groups);
    rw_array_free(canvas->allocator, &canvas->quads);
    rw_array_free(canvas->allocator, &canvas->models);
    rw_array_free(canvas->allocator, &canvas->screen_quads);
}
