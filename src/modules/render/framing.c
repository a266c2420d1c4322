#include "modules/render/framing.h"

#include "rowan/extend/memory.h"

static const double fov = 30;
static const double margin = 1.15;
static const double empty_scene_distance = 10;

rw_framing rw_framing_start(rw_vec2 screen, bool is_flat) {
    rw_transform pose = rw_identity_transform();
    rw_framing framing = {.view = rw_view_orthographic(&pose, 1, 0, 1, screen)};
    if (!is_flat) {
        pose.rotation = rw_quat_looking((rw_vec3){-1, -1, -1}, (rw_vec3){0, 1, 0});
        framing.view = rw_view_perspective(&pose, fov, 0, 1, screen);
    }
    framing.hull = rw_view_volume(&framing.view);
    for (size_t i = 0; i < RW_COUNT(framing.hull.sides); i++)
        framing.hull.sides[i].distance = 0;
    return framing;
}

void rw_framing_enclose(rw_framing *framing, const double reaches[6], rw_vec3 inside) {
    framing->has_boxes = true;
    framing->hull.origin = inside;
    for (size_t i = 0; i < RW_COUNT(framing->hull.sides); i++) {
        rw_half_space *side = &framing->hull.sides[i];
        side->distance = reaches[i] - rw_vec3_dot(inside, side->normal);
    }
}

/* Where two opposite sides meet: how far toward the first, and how far back. */
static rw_vec2 apex_of(const rw_half_space sides[2], double half_size) {
    double slant = hypot(1, half_size) / 2;
    return (rw_vec2){(sides[0].distance - sides[1].distance) * slant,
                     (sides[0].distance + sides[1].distance) * slant / half_size};
}

static void step_back(rw_view *view, const rw_volume *hull, rw_vec2 aside, double distance) {
    rw_vec3 offset = rw_vec3_times(view->right, aside.x);
    offset = rw_vec3_add(offset, rw_vec3_times(view->up, aside.y));
    offset = rw_vec3_add(offset, rw_vec3_times(view->forward, -distance));
    view->position = rw_vec3_add(hull->origin, offset);
}

static void widen(rw_view *view, double factor) {
    view->half_size = (rw_vec2){view->half_size.x * factor, view->half_size.y * factor};
}

static rw_view flat_view(const rw_framing *framing) {
    rw_view view = framing->view;
    const rw_half_space *sides = framing->hull.sides;
    rw_vec2 middle = {(sides[0].distance - sides[1].distance) / 2,
                      (sides[2].distance - sides[3].distance) / 2};
    double needed = fmax((sides[0].distance - middle.x) / view.half_size.x,
                         (sides[2].distance - middle.y) / view.half_size.y);
    widen(&view, needed > 0 ? needed * margin : 1);
    step_back(&view, &framing->hull, middle, sides[4].distance + empty_scene_distance);
    view.far = sides[4].distance + sides[5].distance + 2 * empty_scene_distance;
    return view;
}

rw_view rw_framing_view(const rw_framing *framing) {
    rw_view view = framing->view;
    if (view.orthographic)
        return flat_view(framing);
    const rw_half_space *sides = framing->hull.sides;
    rw_vec2 across = apex_of(&sides[0], view.half_size.x);
    rw_vec2 upward = apex_of(&sides[2], view.half_size.y);
    double front = sides[4].distance;
    double back = sides[5].distance;
    double distance = fmax(fmax(across.y, upward.y), front + (front + back) / 4);
    if (!framing->has_boxes)
        distance = empty_scene_distance;
    step_back(&view, &framing->hull, (rw_vec2){across.x, upward.x}, distance);
    widen(&view, margin);
    /* The room at the back is where shadows fade out. */
    view.near = (distance - front) * 0.9;
    view.far = (distance + back) * 1.2;
    view.shadow_reach = view.far;
    return view;
}
