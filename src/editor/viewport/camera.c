#include "editor/viewport/camera.h"

#include "editor/changes.h"
#include "editor/properties.h"
#include "editor/viewport/overlay.h"
#include "modules/render/render.h"
#include "rowan/extend/canvas.h"

#include <SDL.h>

static bool key_is_held(const char *name) {
    return SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromName(name)];
}

enum {
    MOST_MEASURED = 2000, /* of the nodes that are framed, those whose drawings count too */
};

static const double field_of_view = 50;
static const double flat_depth = 500;
static const double nearest_start = 12;

static rw_quat turn_of(const rw_editor_camera *camera) {
    return rw_quat_from_euler(camera->is_flat ? (rw_vec3){0}
                                              : (rw_vec3){camera->pitch, camera->yaw, 0});
}

static rw_vec3 eye_of(const rw_editor_camera *camera) {
    return rw_vec3_add(
        camera->target,
        rw_quat_rotate(turn_of(camera),
                       (rw_vec3){0, 0, camera->is_flat ? flat_depth : camera->distance}));
}

rw_view rw_camera_view(const rw_editor_camera *camera, rw_vec2 screen) {
    rw_transform pose = {eye_of(camera), turn_of(camera), {1, 1, 1}};
    if (camera->is_flat)
        return rw_view_orthographic(&pose, camera->distance, 0, 2 * flat_depth, screen);
    return rw_view_perspective(&pose, field_of_view, camera->distance / 100,
                               fmax(1000, 100 * camera->distance), screen);
}

static void turn(rw_editor *editor) {
    rw_editor_camera *camera = &editor->viewport.camera;
    double rate = 0.3 * RW_DEGREE / editor->scale;
    camera->yaw = remainder(camera->yaw - editor->input.movement.x * rate, 2 * RW_PI);
    camera->pitch = fmin(fmax(camera->pitch - editor->input.movement.y * rate, -89.9 * RW_DEGREE),
                         89.9 * RW_DEGREE);
}

static void pan(rw_editor *editor) {
    const rw_view *view = &editor->viewport.view;
    rw_vec3 *target = &editor->viewport.camera.target;
    double unit = rw_unit_size(view, *target);
    *target = rw_vec3_add(*target,
                          rw_vec3_add(rw_vec3_times(view->right, -editor->input.movement.x * unit),
                                      rw_vec3_times(view->up, editor->input.movement.y * unit)));
}

static void fly(rw_editor *editor) {
    rw_editor_camera *camera = &editor->viewport.camera;
    rw_vec3 eye = eye_of(camera);
    if (editor->input.dragged[RW_GUI_RIGHT])
        turn(editor);
    rw_vec3 way = rw_quat_rotate(turn_of(camera), (rw_vec3){key_is_held("D") - key_is_held("A"), 0,
                                                            key_is_held("S") - key_is_held("W")});
    way.y += key_is_held("E") - key_is_held("Q");
    double speed = fmax(camera->distance, 2) * (editor->input.shift ? 3 : 1);
    editor->viewport.has_flown |= rw_vec3_length(way) > 0;
    eye = rw_vec3_add(eye, rw_vec3_times(way, speed * fmin(editor->input.seconds, 0.1)));
    camera->target = rw_vec3_add(camera->target, rw_vec3_subtract(eye, eye_of(camera)));
}

/* In 2D, the point under the mouse stays there. */
static void zoom(rw_editor *editor) {
    rw_editor_camera *camera = &editor->viewport.camera;
    double distance = fmin(fmax(camera->distance * pow(0.85, editor->input.wheel), 0.05), 1e6);
    rw_vec3 offset = rw_vec3_subtract(rw_mouse_ray(editor).origin, camera->target);
    double share = camera->is_flat ? 1 - distance / camera->distance : 0;
    camera->target = rw_vec3_add(camera->target, (rw_vec3){offset.x * share, offset.y * share, 0});
    camera->distance = distance;
}

bool rw_camera_control(rw_editor *editor, bool is_held) {
    rw_viewport *viewport = &editor->viewport;
    const rw_gui_input *input = &editor->input;
    bool looks = is_held && input->down[RW_GUI_RIGHT];
    bool orbits = is_held && (input->down[RW_GUI_MIDDLE] ||
                              (input->down[RW_GUI_LEFT] && input->alt && !viewport->gizmo.handle &&
                               rw_node_is_null(viewport->brush.node)));
    viewport->has_flown &= !input->pressed[RW_GUI_RIGHT];
    viewport->is_flying = looks && !viewport->camera.is_flat;
    if (viewport->is_flying)
        fly(editor);
    else if (looks || (orbits && (input->shift || viewport->camera.is_flat)))
        pan(editor);
    else if (orbits)
        turn(editor);
    if (viewport->is_hovered && input->wheel != 0)
        zoom(editor);
    return looks || orbits;
}

static void add_subtree(rw_editor *editor, rw_node top, rw_bounds *bounds, int *measured) {
    for (rw_node node = top; !rw_node_is_null(node);
         node = rw_node_next_within(editor->world, node, top)) {
        bool is_bare = rw_node_is_null(rw_node_first_child(editor->world, node)) &&
                       !rw_has_component(editor, node, "widget") &&
                       !rw_has_component(editor, node, "camera");
        if (++*measured <= MOST_MEASURED)
            rw_render_add_bounds(editor->engine, node, bounds);
        else if (is_bare)
            rw_bounds_add_box(
                bounds, &(rw_affine){.position = rw_node_world_position(editor->world, node)});
    }
}

static void look_at(rw_editor *editor, const rw_bounds *bounds) {
    rw_editor_camera *camera = &editor->viewport.camera;
    rw_vec3 size = rw_vec3_subtract(bounds->high, bounds->low);
    rw_vec2 screen = editor->viewport.area.size;
    double aspect = screen.x > 0 && screen.y > 0 ? screen.x / screen.y : 1.3;
    double distance =
        camera->is_flat ? 1.2 * fmax(size.y, size.x / aspect)
                        : (rw_vec3_length(size) + fmin(rw_vec3_length(size), 3)) / fmin(aspect, 1);
    if (!isfinite(distance))
        return;
    camera->target = rw_vec3_add(bounds->low, rw_vec3_times(size, 0.5));
    camera->target.z = camera->is_flat ? 0 : camera->target.z;
    camera->distance = fmin(fmax(distance, distance > 0 ? 2 : 8), 1e6);
}

void rw_camera_frame(rw_editor *editor) {
    rw_nodes nodes = rw_inspected(editor);
    rw_bounds bounds = {0};
    int measured = 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        rw_bounds own = {0};
        add_subtree(editor, nodes.items[i], &own, &measured);
        rw_vec3 corners[] = {own.low, own.high};
        for (size_t j = 0; j < RW_COUNT(corners); j++)
            rw_bounds_add_box(
                &bounds,
                &(rw_affine){.position = own.has_points ? corners[j]
                                                        : rw_node_world_position(editor->world,
                                                                                 nodes.items[i])});
    }
    look_at(editor, &bounds);
}

static bool is_all_flat(const rw_editor *editor) {
    static const char *const flat[] = {"sprite", "shape2d", "tilemap"};
    static const char *const solid[] = {"shape", "mesh_renderer", "terrain"};
    rw_node root = rw_world_root(editor->world);
    bool has_flat = false;
    int seen = 0;
    for (rw_node node = root; !rw_node_is_null(node) && seen < MOST_MEASURED;
         node = rw_node_next_within(editor->world, node, root), seen++) {
        for (size_t i = 0; i < RW_COUNT(flat); i++) {
            if (rw_has_component(editor, node, solid[i]))
                return false;
            has_flat |= rw_has_component(editor, node, flat[i]);
        }
    }
    return has_flat;
}

/* A sky or a sea makes the whole scene far larger than the part that is played in. */
static void prefer_games_view(rw_editor *editor) {
    rw_editor_camera *camera = &editor->viewport.camera;
    rw_view view;
    if (rw_drawing_game_view(editor->engine, (rw_vec2){1280, 720}, &view) != RW_OK ||
        view.orthographic ||
        camera->distance < 5 * fmax(rw_vec3_length(rw_vec3_subtract(view.position, camera->target)),
                                    nearest_start))
        return;
    double to_ground = view.forward.y < -0.2 ? view.position.y / -view.forward.y : 0;
    camera->distance = fmax(to_ground, nearest_start);
    camera->target = rw_vec3_add(view.position, rw_vec3_times(view.forward, camera->distance));
    camera->yaw = atan2(-view.forward.x, -view.forward.z);
    camera->pitch = asin(fmin(fmax(view.forward.y, -1), 1));
}

void rw_camera_start(rw_editor *editor) {
    rw_editor_camera *camera = &editor->viewport.camera;
    *camera = (rw_editor_camera){
        .yaw = 30 * RW_DEGREE, .pitch = -30 * RW_DEGREE, .is_flat = is_all_flat(editor)};
    rw_camera_frame(editor);
    camera->distance = fmax((camera->is_flat ? 1 : 0.85) * camera->distance, nearest_start);
    if (!camera->is_flat)
        prefer_games_view(editor);
}

rw_vec3 rw_resting_place(rw_editor *editor, rw_node node, rw_vec3 point) {
    rw_bounds bounds = {0};
    add_subtree(editor, node, &bounds, &(int){0});
    if (bounds.has_points && !editor->viewport.camera.is_flat)
        point.y += rw_node_world_position(editor->world, node).y - bounds.low.y;
    return point;
}
