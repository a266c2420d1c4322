#include "rowan/extend/view.h"

#include "core/base/maths.h"
#include "rowan/extend/memory.h"

static const double nearest_perspective = 0.001;
static const double usual_shadow_reach = 200;

static rw_view view_from(const rw_transform *pose, double half_height, double near, double far,
                         rw_vec2 screen) {
    screen = (rw_vec2){fmax(round(screen.x), 1), fmax(round(screen.y), 1)};
    return (rw_view){
        .position = pose->position,
        .right = rw_quat_rotate(pose->rotation, (rw_vec3){1, 0, 0}),
        .up = rw_quat_rotate(pose->rotation, (rw_vec3){0, 1, 0}),
        .forward = rw_quat_rotate(pose->rotation, (rw_vec3){0, 0, -1}),
        .half_size = {half_height * screen.x / screen.y, half_height},
        .near = near,
        /* A `far` that is not past `near` shows next to nothing, and must not divide by zero. */
        .far = fmax(far, near + fabs(near) * 1e-6),
        .shadow_reach = usual_shadow_reach,
        .screen = screen,
    };
}

rw_view rw_view_perspective(const rw_transform *pose, double fov, double near, double far,
                            rw_vec2 screen) {
    return view_from(pose, tan(fov * RW_DEGREE / 2), fmax(near, nearest_perspective), far, screen);
}

rw_view rw_view_orthographic(const rw_transform *pose, double size, double near, double far,
                             rw_vec2 screen) {
    rw_view view = view_from(pose, size / 2, near, far, screen);
    view.orthographic = true;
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

bool rw_view_point_on_plane(const rw_view *view, rw_vec2 pixel, rw_vec3 *point) {
    rw_ray ray = rw_view_ray(view, pixel);
    double distance = -ray.origin.z / ray.direction.z;
    rw_vec3 met = rw_vec3_add(ray.origin, rw_vec3_times(ray.direction, distance));
    /* A rotation of floats leaves a ray that runs along the plane this far from parallel. */
    bool is_parallel = fabs(ray.direction.z) < 1e-6;
    bool is_behind = !view->orthographic && distance < 0;
    *point = (rw_vec3){met.x, met.y, 0};
    return !is_parallel && !is_behind && rw_vec3_is_finite(met);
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
