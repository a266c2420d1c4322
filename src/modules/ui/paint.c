/* Hands the renderer the widgets. Edges and baselines lie on whole pixels, which keeps them sharp.
 */
#include "modules/ui/state.h"
#include "rowan/node.h"

static const rw_color hover_light = {1, 1, 1, 0.14f};
static const rw_color press_shade = {0, 0, 0, 0.25f};
static const rw_color focus_color = {1, 0.85f, 0.35f, 1};
static const double focus_width = 2;
static const double disabled_opacity = 0.45;
static const double shadow_ems = 0.06;

typedef struct painting {
    rw_ui *ui;
    rw_canvas *canvas;
    const rw_widget_box *box;
    rw_rect clip;
} painting;

static void add(const painting *work, rw_screen_quad quad) {
    const rw_widget_box *box = work->box;
    quad.fill.color.a *= (float)(box->opacity * (box->is_disabled ? disabled_opacity : 1));
    quad.is_clipped = true;
    quad.clip = work->clip;
    rw_canvas_add_screen_quad(work->canvas, &quad);
}

static rw_rect on_pixels(rw_rect rect, double outset) {
    return (rw_rect){{round(rect.low.x) - outset, round(rect.low.y) - outset},
                     {round(rect.high.x) + outset, round(rect.high.y) + outset}};
}

/* Where the three parts of a sliced picture begin and end. Rims shrink where they would cross. */
static void cut(double low, double high, double rim, double cuts[4]) {
    rim = fmin(rim, (high - low) / 2);
    cuts[0] = low;
    cuts[1] = low + rim;
    cuts[2] = high - rim;
    cuts[3] = high;
}

static void paint_slices(const painting *work, rw_screen_quad whole) {
    double rim = work->box->widget->slice;
    double on_screen[RW_AXES][4];
    double in_image[RW_AXES][4];
    cut(whole.rect.low.x, whole.rect.high.x, round(rim * work->box->scale), on_screen[0]);
    cut(whole.rect.low.y, whole.rect.high.y, round(rim * work->box->scale), on_screen[1]);
    cut(whole.fill.source.low.x, whole.fill.source.high.x, rim, in_image[0]);
    cut(whole.fill.source.low.y, whole.fill.source.high.y, rim, in_image[1]);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            rw_screen_quad part = {.fill = whole.fill};
            part.rect = (rw_rect){{on_screen[0][column], on_screen[1][row]},
                                  {on_screen[0][column + 1], on_screen[1][row + 1]}};
            part.fill.source = (rw_rect){{in_image[0][column], in_image[1][row]},
                                         {in_image[0][column + 1], in_image[1][row + 1]}};
            if (in_image[0][column] < in_image[0][column + 1] &&
                in_image[1][row] < in_image[1][row + 1])
                add(work, part);
        }
    }
}

static void paint_fill(const painting *work, rw_screen_quad quad) {
    if (quad.fill.image && !quad.fill.image->is_placeholder && work->box->widget->slice > 0)
        paint_slices(work, quad);
    else
        add(work, quad);
}

/* A picture is lit in its own shape, by being added to itself. */
static void paint_response(const painting *work, rw_screen_quad quad) {
    const rw_widget_box *box = work->box;
    if (!rw_box_is_usable(box) || !box->widget->hovered)
        return;
    bool is_pressed = rw_node_equal(work->ui->controls.pressed, box->node);
    quad.fill.color = is_pressed ? press_shade : hover_light;
    quad.fill.blend = quad.fill.image && !is_pressed ? RW_BLEND_ADDITIVE : RW_BLEND_ALPHA;
    paint_fill(work, quad);
}

static void paint_rim(const painting *work, double outset, double width, rw_color color) {
    const rw_widget_box *box = work->box;
    double radius = box->widget->radius * box->scale;
    add(work, (rw_screen_quad){.rect = on_pixels(box->rect, outset),
                               .fill.color = color,
                               .radius = (float)(radius > 0 ? radius + outset : 0),
                               .border = (float)width});
}

static double whole_pixels(double length) {
    return fmax(round(length), 1);
}

/* A bitmap is crisp at a whole multiple of its size, and smoothed at any other. */
static rw_screen_quad bitmap_quad(const rw_pen *pen, double size, rw_vec2 at) {
    const rw_glyph_picture *picture = &pen->font->glyphs[pen->glyph - 1].picture;
    double zoom = size * pen->font->unit;
    rw_vec2 corner = {round(at.x + picture->place.low.x * size),
                      round(at.y + picture->place.low.y * size)};
    return (rw_screen_quad){
        .rect = {corner,
                 {corner.x + (picture->place.high.x - picture->place.low.x) * size,
                  corner.y + (picture->place.high.y - picture->place.low.y) * size}},
        .fill = {picture->image, picture->source,
                 .filter = fabs(zoom - round(zoom)) < 1e-6 || zoom > 2 ? RW_FILTER_NEAREST
                                                                       : RW_FILTER_LINEAR}};
}

static rw_screen_quad outline_quad(const painting *work, const rw_pen *pen, rw_vec2 at) {
    double steps = round(at.x * RW_PEN_STEPS);
    at.x = floor(steps / RW_PEN_STEPS);
    rw_glyph_picture picture = {0};
    work->canvas->failed |=
        !rw_atlas_picture(&work->ui->atlas, pen->font, pen->glyph, work->box->text.size,
                          (int)(steps - at.x * RW_PEN_STEPS), &picture);
    return (rw_screen_quad){.rect = {{at.x + picture.place.low.x, at.y + picture.place.low.y},
                                     {at.x + picture.place.high.x, at.y + picture.place.high.y}},
                            .fill = {picture.image, picture.source, .filter = RW_FILTER_LINEAR}};
}

static void paint_line(const painting *work, const rw_line *line, rw_vec2 start, rw_color color) {
    const rw_ui_text *text = &work->box->text;
    double reach = 2 * text->size;
    if (!(start.y + reach >= work->clip.low.y && start.y - reach <= work->clip.high.y))
        return;
    for (rw_pen pen = {.next = line->start}; pen.next < line->end;) {
        rw_pen_step(text, &pen);
        rw_vec2 at = {start.x + pen.x, start.y};
        if (!(at.x + reach >= work->clip.low.x && at.x - reach <= work->clip.high.x))
            continue;
        rw_screen_quad quad =
            pen.font->is_bitmap ? bitmap_quad(&pen, text->size, at) : outline_quad(work, &pen, at);
        quad.fill.color = color;
        if (quad.fill.image)
            add(work, quad);
    }
}

/* From 0 at the left or the top to 1. */
static double alignment(const rw_widget *widget, int axis) {
    if (widget->align[axis] == 0)
        return widget->kind == RW_WIDGET_BUTTON ? 0.5 : 0;
    return (widget->align[axis] - 1) / 2.0;
}

static void paint_text(const painting *work, double shift, rw_color color) {
    const rw_widget_box *box = work->box;
    const rw_ui_text *text = &box->text;
    rw_rect room = rw_box_inside(box);
    double limit = rw_box_text_limit(box);
    double spare = room.high.y - room.low.y - rw_text_size(text, limit).y;
    double baseline =
        room.low.y + spare * alignment(box->widget, 1) + text->font->ascent * text->size;
    for (const char *start = text->characters; start && color.a > 0;) {
        rw_line line = rw_text_line(text, start, limit);
        double left =
            room.low.x + (room.high.x - room.low.x - line.width) * alignment(box->widget, 0);
        paint_line(work, &line, (rw_vec2){round(left) + shift, round(baseline) + shift}, color);
        baseline += rw_text_line_height(text);
        start = line.next;
    }
}

static void paint_box(painting *work, bool has_focus) {
    const rw_widget_box *box = work->box;
    const rw_widget *widget = box->widget;
    rw_screen_quad quad = {on_pixels(box->rect, 0), box->fill,
                           .radius = (float)(widget->radius * box->scale)};
    double ring = whole_pixels(focus_width * fmin(box->scale, 2));
    work->clip = box->clip;
    paint_fill(work, quad);
    paint_response(work, quad);
    if (widget->border > 0)
        paint_rim(work, 0, whole_pixels(widget->border * box->scale), widget->border_color);
    if (has_focus)
        paint_rim(work, ring, ring, focus_color);
    if (!*box->text.characters)
        return;
    work->clip = rw_box_own_clip(box);
    paint_text(work, whole_pixels(box->text.size * shadow_ems), widget->shadow_color);
    paint_text(work, 0, widget->text_color);
}

static void paint_screen(rw_canvas *canvas, void *user) {
    rw_ui *ui = user;
    painting work = {.ui = ui, .canvas = canvas};
    rw_atlas_trim(&ui->atlas);
    canvas->failed |= !rw_layout_update(&ui->layout, canvas->view.screen);
    const rw_widget_box *focused = rw_focus_box(ui);
    for (uint32_t i = 0; i < ui->layout.drawn.count; i++) {
        work.box = ui->layout.drawn.items[i];
        paint_box(&work, work.box == focused);
    }
}

rw_status rw_ui_add_painter(rw_ui *ui) {
    return rw_drawing_add_painter(ui->layout.engine,
                                  &(rw_painter){.paint_screen = paint_screen, .user = ui});
}
