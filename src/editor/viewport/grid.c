#include "editor/viewport/grid.h"

#include "editor/viewport/overlay.h"
#include "rowan/extend/canvas.h"

enum {
    LINES_EACH_WAY = 40,
    PIECES = 16,
};

typedef struct grid {
    rw_canvas *canvas;
    rw_vec3 centre;
    double step, reach;
    double fine_share; /* of their strength that the finer lines have left */
    bool is_flat;
} grid;

/* A point is drawn a little nearer than it is, so that a floor at the same height does not hide it.
 */
static void add_piece(const grid *lines, rw_vec3 from, rw_vec3 to, rw_color color) {
    const rw_view *view = &lines->canvas->view;
    rw_vec3 ends[] = {from, to};
    rw_quad quad = {.fill = {.color = color, .filter = RW_FILTER_LINEAR}};
    for (size_t i = 0; i < RW_COUNT(ends); i++) {
        rw_vec3 sight =
            view->orthographic ? view->forward : rw_vec3_subtract(ends[i], view->position);
        rw_vec3 side =
            rw_vec3_times(rw_vec3_normalized(rw_vec3_cross(rw_vec3_subtract(to, from), sight)),
                          0.5 * rw_unit_size(view, ends[i]));
        rw_vec3 lifted =
            rw_vec3_subtract(ends[i], rw_vec3_times(sight, view->orthographic ? 0 : 0.004));
        quad.corners[2 * i] = rw_vec3_add(lifted, side);
        quad.corners[2 * i + 1] = rw_vec3_subtract(lifted, side);
    }
    rw_canvas_add_quad(lines->canvas, &quad);
}

static rw_color color_of(const grid *lines, double place, bool is_along_x) {
    static const rw_color axes[] = {
        {0.9F, 0.36F, 0.36F, 0.7F}, {0.49F, 0.8F, 0.33F, 0.7F}, {0.35F, 0.59F, 0.98F, 0.7F}};
    double number = round(place / lines->step);
    if (number == 0)
        return axes[is_along_x ? 0 : lines->is_flat ? 1 : 2];
    return (rw_color){0.62F, 0.65F, 0.7F,
                      fmod(number, 10) == 0 ? 0.26F : 0.14F * (float)lines->fine_share};
}

static void add_line(const grid *lines, rw_vec3 along, rw_vec3 across, int index) {
    rw_vec3 middle = rw_vec3_add(lines->centre, rw_vec3_times(across, index * lines->step));
    rw_color color = color_of(lines, rw_vec3_dot(middle, across), along.x != 0);
    int pieces = lines->is_flat ? 1 : PIECES;
    double length = 2 * lines->reach / pieces;
    for (int i = 0; i < pieces; i++) {
        double start = i * length - lines->reach;
        double out =
            lines->is_flat ? 0 : hypot(start + length / 2, index * lines->step) / lines->reach;
        rw_color faded = {color.r, color.g, color.b, color.a * (float)fmin(2 * (1 - out), 1)};
        if (faded.a > 0.01F)
            add_piece(lines, rw_vec3_add(middle, rw_vec3_times(along, start)),
                      rw_vec3_add(middle, rw_vec3_times(along, start + length)), faded);
    }
}

static void paint(rw_canvas *canvas, void *user) {
    const rw_editor *editor = user;
    const rw_editor_camera *camera = &editor->viewport.camera;
    if (!editor->preferences.shows_grid || editor->viewport.hides_grid)
        return;
    double level =
        log10(camera->is_flat
                  ? camera->distance * fmax(canvas->view.screen.x / canvas->view.screen.y, 1) / 7
                  : (camera->distance + fabs(camera->target.y)) / 3.5);
    grid lines = {canvas, .step = pow(10, floor(level)),
                  .fine_share = 1 - 0.7 * (level - floor(level)), .is_flat = camera->is_flat};
    lines.reach = LINES_EACH_WAY * lines.step;
    lines.centre.x = rw_round_to(camera->target.x, lines.step);
    *(lines.is_flat ? &lines.centre.y : &lines.centre.z) =
        rw_round_to(lines.is_flat ? camera->target.y : camera->target.z, lines.step);
    rw_vec3 other = {0, lines.is_flat, !lines.is_flat};
    rw_canvas_begin_group(canvas, (rw_node){0}, INT32_MIN, lines.centre);
    for (int i = -LINES_EACH_WAY; i <= LINES_EACH_WAY; i++) {
        add_line(&lines, (rw_vec3){1, 0, 0}, other, i);
        add_line(&lines, other, (rw_vec3){1, 0, 0}, i);
    }
}

void rw_viewport_add_grid(rw_editor *editor) {
    rw_drawing_add_painter(editor->edited, &(rw_painter){.paint_world = paint, .user = editor});
}
