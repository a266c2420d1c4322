#include "plugins/render/view.h"

#include "base/memory.h"

static const double nearest_perspective = 0.001;
static const double camera_shadow_reach = 200;
static const double framing_fov = 30;
static const double framing_margin = 1.15;
static const double empty_scene_distance = 10;

static void aim(rw_view *view, rw_quat rotation) {
    view->right = rw_quat_rotate(rotation, (rw_vec3){1, 0, 0});
    view->up = rw_quat_rotate(rotation, (rw_vec3){0, 1, 0});
    view->forward = rw_quat_rotate(rotation, (rw_vec3){0, 0, -1});
}

static void set_screen(rw_view *view, rw_vec2 screen, double half_height) {
    view->screen = (rw_vec2){fmax(screen.x, 1), fmax(screen.y, 1)};
    view->half_size = (rw_vec2){half_height * view->screen.x / view->screen.y, half_height};
}

rw_view rw_view_of_camera(const rw_camera *camera, const rw_transform *pose, rw_vec2 screen) {
    bool orthographic = camera->kind == RW_CAMERA_ORTHOGRAPHIC;
    rw_view view = {.position = pose->position,
                    .orthographic = orthographic,
                    .near = orthographic ? camera->near : fmax(camera->near, nearest_perspective),
                    .shadow_reach = camera_shadow_reach,
                    .clear = camera->clear};
    /* A `far` that is not past `near` shows next to nothing, and must not divide by zero. */
    view.far = fmax(camera->far, view.near * (1 + 1e-6));
    aim(&view, pose->rotation);
    set_screen(&view, screen, orthographic ? camera->size / 2 : tan(camera->fov * RW_DEGREE / 2));
    return view;
}

rw_framing rw_framing_start(rw_vec2 screen) {
    rw_framing framing = {0};
    aim(&framing.view, rw_quat_looking((rw_vec3){-1, -1, -1}, (rw_vec3){0, 1, 0}));
    set_screen(&framing.view, screen, tan(framing_fov * RW_DEGREE / 2));
    framing.hull = rw_view_volume(&framing.view);
    return framing;
}

void rw_framing_add(rw_framing *framing, const rw_affine *box) {
    if (!framing->has_boxes)
        framing->hull.origin = box->position;
    framing->has_boxes = true;
    rw_vec3 offset = rw_vec3_subtract(box->position, framing->hull.origin);
    for (size_t i = 0; i < RW_COUNT(framing->hull.sides); i++) {
        rw_half_space *side = &framing->hull.sides[i];
        double reach = rw_vec3_dot(offset, side->normal) + rw_box_reach(box, side->normal);
        side->distance = fmax(side->distance, reach);
    }
}

/* Where two opposite sides meet: how far toward the first, and how far back. */
static rw_vec2 apex_of(const rw_half_space sides[2], double half_size) {
    double slant = hypot(1, half_size) / 2;
    return (rw_vec2){(sides[0].distance - sides[1].distance) * slant,
                     (sides[0].distance + sides[1].distance) * slant / half_size};
}

rw_view rw_framing_view(const rw_framing *framing) {
    rw_view view = framing->view;
    const rw_half_space *sides = framing->hull.sides;
    rw_vec2 across = apex_of(&sides[0], view.half_size.x);
    rw_vec2 upward = apex_of(&sides[2], view.half_size.y);
    double front = sides[4].distance;
    double back = sides[5].distance;
    double distance = fmax(fmax(across.y, upward.y), front + (front + back) / 4);
    if (!framing->has_boxes)
        distance = empty_scene_distance;
    rw_vec3 offset = rw_vec3_times(view.right, across.x);
    offset = rw_vec3_add(offset, rw_vec3_times(view.up, upward.x));
    offset = rw_vec3_add(offset, rw_vec3_times(view.forward, -distance));
    view.position = rw_vec3_add(framing->hull.origin, offset);
    set_screen(&view, view.screen, view.half_size.y * framing_margin);
    /* The room at the back is where shadows fade out. */
    view.near = (distance - front) * 0.9;
    view.far = (distance + back) * 1.2;
    view.shadow_reach = view.far;
    return view;
}

double rw_view_depth(const rw_view *view, rw_vec3 point) {
    return rw_vec3_dot(rw_vec3_subtract(point, view->position), view->forward);
}

bool rw_view_project(const rw_view *view, rw_vec3 point, rw_vec2 *pixel) {
    rw_vec3 offset = rw_vec3_subtract(point, view->position);
    double spread = view->orthographic ? 1 : rw_vec3_dot(offset, view->forward);
    if (!(spread > 0))
        return false;
    double x = rw_vec3_dot(offset, view->right) / (view->half_size.x * spread);
    double y = rw_vec3_dot(offset, view->up) / (view->half_size.y * spread);
    *pixel = (rw_vec2){(1 + x) / 2 * view->screen.x, (1 - y) / 2 * view->screen.y};
    return isfinite(pixel->x) && isfinite(pixel->y);
}

rw_ray rw_view_ray(const rw_view *view, rw_vec2 pixel) {
    double x = (2 * pixel.x / view->screen.x - 1) * view->half_size.x;
    double y = (1 - 2 * pixel.y / view->screen.y) * view->half_size.y;
    rw_vec3 aside = rw_vec3_add(rw_vec3_times(view->right, x), rw_vec3_times(view->up, y));
    if (view->orthographic)
        return (rw_ray){rw_vec3_add(view->position, aside), view->forward};
    return (rw_ray){view->position, rw_vec3_normalized(rw_vec3_add(view->forward, aside))};
}

double rw_view_pixels(const rw_view *view, rw_vec3 centre, double radius) {
    double pixels = radius * view->screen.y / (2 * view->half_size.y);
    if (view->orthographic)
        return pixels;
    double gap = rw_vec3_length(rw_vec3_subtract(centre, view->position)) - radius;
    return gap > 0 ? pixels / gap : INFINITY;
}

void rw_matrix_set_row(rw_matrix *matrix, int row, rw_vec3 axis, double offset) {
    matrix->columns[0][row] = (float)axis.x;
    matrix->columns[1][row] = (float)axis.y;
    matrix->columns[2][row] = (float)axis.z;
    matrix->columns[3][row] = (float)offset;
}

rw_matrix rw_view_matrix(const rw_view *view) {
    rw_matrix matrix;
    double span = view->far - view->near;
    double middle = (view->far + view->near) / span;
    rw_matrix_set_row(&matrix, 0, rw_vec3_times(view->right, 1 / view->half_size.x), 0);
    rw_matrix_set_row(&matrix, 1, rw_vec3_times(view->up, 1 / view->half_size.y), 0);
    if (view->orthographic) {
        rw_matrix_set_row(&matrix, 2, rw_vec3_times(view->forward, 2 / span), -middle);
        rw_matrix_set_row(&matrix, 3, (rw_vec3){0}, 1);
    } else {
        rw_matrix_set_row(&matrix, 2, rw_vec3_times(view->forward, middle),
                          -2 * view->near * (view->far / span));
        rw_matrix_set_row(&matrix, 3, view->forward, 0);
    }
    return matrix;
}

static rw_half_space side_of(const rw_view *view, rw_vec3 outward, double half_size) {
    if (view->orthographic)
        return (rw_half_space){outward, half_size};
    rw_vec3 normal = rw_vec3_subtract(outward, rw_vec3_times(view->forward, half_size));
    return (rw_half_space){rw_vec3_normalized(normal), 0};
}

rw_volume rw_view_volume(const rw_view *view) {
    return (rw_volume){view->position,
                       {side_of(view, view->right, view->half_size.x),
                        side_of(view, rw_vec3_times(view->right, -1), view->half_size.x),
                        side_of(view, view->up, view->half_size.y),
                        side_of(view, rw_vec3_times(view->up, -1), view->half_size.y),
                        {rw_vec3_times(view->forward, -1), -view->near},
                        {view->forward, view->far}}};
}

double rw_box_reach(const rw_affine *box, rw_vec3 direction) {
    return fabs(rw_vec3_dot(rw_vec3_from_floats(box->x_axis), direction)) +
           fabs(rw_vec3_dot(rw_vec3_from_floats(box->y_axis), direction)) +
           fabs(rw_vec3_dot(rw_vec3_from_floats(box->z_axis), direction));
}

bool rw_volume_touches_box(const rw_volume *volume, const rw_affine *box) {
    rw_vec3 offset = rw_vec3_subtract(box->position, volume->origin);
    for (size_t i = 0; i < RW_COUNT(volume->sides); i++) {
        const rw_half_space *side = &volume->sides[i];
        if (rw_vec3_dot(offset, side->normal) - rw_box_reach(box, side->normal) > side->distance)
            return false;
    }
    return true;
}

bool rw_volume_touches_ball(const rw_volume *volume, rw_vec3 centre, double radius) {
    rw_vec3 offset = rw_vec3_subtract(centre, volume->origin);
    for (size_t i = 0; i < RW_COUNT(volume->sides); i++) {
        if (rw_vec3_dot(offset, volume->sides[i].normal) - radius > volume->sides[i].distance)
            return false;
    }
    return true;
}
