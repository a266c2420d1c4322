#include "editor/viewport/overlay.h"

enum {
    ARC_STEPS = 48,
};

bool rw_overlay_point(const rw_editor *editor, rw_vec3 point, rw_vec2 *place) {
    bool is_ahead = rw_view_project(&editor->viewport.view, point, place);
    place->x += editor->viewport.area.corner.x;
    place->y += editor->viewport.area.corner.y;
    return is_ahead && fabs(place->x) < 1e6 && fabs(place->y) < 1e6;
}

/* Cuts a line down to what the view sees, near or far. False if that is nothing. */
static bool clip(const rw_view *view, rw_vec3 *from, rw_vec3 *to) {
    rw_volume volume = rw_view_volume(view);
    for (int i = 0; i < (view->orthographic ? 4 : 5); i++) {
        double first = rw_vec3_dot(rw_vec3_subtract(*from, volume.origin), volume.sides[i].normal) -
                       volume.sides[i].distance;
        double second = rw_vec3_dot(rw_vec3_subtract(*to, volume.origin), volume.sides[i].normal) -
                        volume.sides[i].distance;
        if (first > 0 && second > 0)
            return false;
        if (first > 0 || second > 0)
            *(first > 0 ? from : to) = rw_vec3_lerp(*from, *to, first / (first - second));
    }
    return true;
}

void rw_overlay_line(const rw_editor *editor, rw_vec3 from, rw_vec3 to, rw_ink ink, double width) {
    rw_vec2 first;
    rw_vec2 second;
    if (clip(&editor->viewport.view, &from, &to) && rw_overlay_point(editor, from, &first) &&
        rw_overlay_point(editor, to, &second))
        rw_gui_line(first, second, ink, width * editor->scale);
}

rw_vec3 rw_point_of_circle(rw_vec3 centre, rw_vec3 across, rw_vec3 up, double turns) {
    return rw_vec3_add(centre, rw_vec3_add(rw_vec3_times(across, cos(2 * RW_PI * turns)),
                                           rw_vec3_times(up, sin(2 * RW_PI * turns))));
}

void rw_overlay_arc(const rw_editor *editor, rw_vec3 centre, rw_vec3 across, rw_vec3 up,
                    double turns, rw_ink ink) {
    for (int i = 0; i < ARC_STEPS * turns; i++)
        rw_overlay_line(editor, rw_point_of_circle(centre, across, up, (double)i / ARC_STEPS),
                        rw_point_of_circle(centre, across, up, (i + 1.0) / ARC_STEPS), ink, 1.25);
}

static rw_vec3 corner_of(const rw_affine *placement, rw_vec3 half, int bits) {
    return rw_affine_point(placement,
                           (rw_vec3){bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y,
                                     bits & 4 ? half.z : -half.z});
}

void rw_overlay_box(const rw_editor *editor, const rw_affine *placement, rw_vec3 half, rw_ink ink) {
    int corners = half.z == 0 ? 4 : 8;
    for (int corner = 0; corner < corners; corner++) {
        for (int bit = 1; bit < corners; bit *= 2) {
            if (!(corner & bit))
                rw_overlay_line(editor, corner_of(placement, half, corner),
                                corner_of(placement, half, corner | bit), ink, 1.25);
        }
    }
}

rw_vec2 rw_mouse_pixel(const rw_editor *editor) {
    return (rw_vec2){editor->input.mouse.x - editor->viewport.area.corner.x,
                     editor->input.mouse.y - editor->viewport.area.corner.y};
}

rw_ray rw_mouse_ray(const rw_editor *editor) {
    return rw_view_ray(&editor->viewport.view, rw_mouse_pixel(editor));
}

double rw_unit_size(const rw_view *view, rw_vec3 point) {
    return 2 * view->half_size.y / view->screen.y *
           (view->orthographic ? 1 : fmax(rw_view_depth(view, point), view->near));
}

bool rw_ray_meets_plane(rw_ray ray, rw_vec3 point, rw_vec3 normal, rw_vec3 *met) {
    double slant = rw_vec3_dot(ray.direction, normal);
    double distance =
        fabs(slant) > 1e-3 ? rw_vec3_dot(rw_vec3_subtract(point, ray.origin), normal) / slant : -1;
    if (distance < 0)
        return false;
    *met = rw_vec3_add(ray.origin, rw_vec3_times(ray.direction, distance));
    return true;
}
