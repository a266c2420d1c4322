#include "editor/viewport/gizmo.h"

#include "core/base/maths.h"
#include "editor/changes.h"
#include "editor/properties.h"
#include "editor/selection.h"
#include "editor/viewport/gizmo_handles.h"
#include "editor/viewport/overlay.h"

static bool snaps(const rw_editor *editor) {
    return editor->preferences.snaps != editor->input.control;
}

static bool has_own_axes(const rw_editor *editor) {
    return editor->viewport.gizmo.is_local || editor->viewport.tool == RW_TOOL_SCALE;
}

static void follow_node(rw_editor *editor, rw_node node) {
    rw_gizmo *gizmo = &editor->viewport.gizmo;
    rw_transform world = rw_node_world_transform(editor->world, node);
    gizmo->pivot = world.position;
    for (int i = 0; i < 3; i++) {
        rw_vec3 axis = {i == 0, i == 1, i == 2};
        gizmo->axes[i] = has_own_axes(editor) ? rw_quat_rotate(world.rotation, axis) : axis;
    }
}

/* Where the mouse is on the handle's plane; for an axis, on the plane through it that best faces
 * the view. */
static bool point_under_mouse(const rw_editor *editor, rw_vec3 *point) {
    const rw_gizmo *gizmo = &editor->viewport.gizmo;
    const rw_view *view = &editor->viewport.view;
    rw_vec3 normal =
        view->orthographic ? view->forward : rw_vec3_subtract(gizmo->pivot, view->position);
    if (gizmo->handle == RW_HANDLE_CENTRE) {
        normal = view->forward;
    } else if (gizmo->handle >= RW_HANDLE_PLANE) {
        normal = gizmo->axes[gizmo->handle - RW_HANDLE_PLANE];
    } else {
        rw_vec3 axis = gizmo->axes[gizmo->handle - RW_HANDLE_AXIS];
        normal = rw_vec3_normalized(rw_vec3_cross(axis, rw_vec3_cross(normal, axis)));
    }
    return rw_ray_meets_plane(rw_mouse_ray(editor), gizmo->pivot, normal, point);
}

static double angle_of_mouse(const rw_editor *editor) {
    rw_vec2 centre = {0};
    rw_overlay_point(editor, editor->viewport.gizmo.pivot, &centre);
    return atan2(centre.y - editor->input.mouse.y, editor->input.mouse.x - centre.x);
}

static void begin_drag(rw_editor *editor, int handle) {
    static const char *const labels[] = {
        [RW_TOOL_MOVE] = "Move", [RW_TOOL_ROTATE] = "Rotate", [RW_TOOL_SCALE] = "Scale"};
    rw_gizmo *gizmo = &editor->viewport.gizmo;
    rw_nodes nodes = rw_selected(editor);
    gizmo->handle = handle;
    gizmo->first_mouse = editor->input.mouse;
    gizmo->first_point = gizmo->pivot;
    gizmo->last_angle = angle_of_mouse(editor);
    gizmo->angle = 0;
    gizmo->grips.count = 0;
    point_under_mouse(editor, &gizmo->first_point);
    for (uint32_t i = 0; i < nodes.count; i++) {
        rw_grip grip = {nodes.items[i], rw_node_transform(editor->world, nodes.items[i]),
                        rw_node_world_position(editor->world, nodes.items[i])};
        if (!rw_lies_in_selection(editor, grip.node))
            (void)rw_array_push(editor->allocator, &gizmo->grips, grip);
    }
    rw_end_gesture(editor);
    rw_begin_gesture(editor, labels[editor->viewport.tool]);
}

/* A part that has not moved keeps its digits, and one that has loses those that are only noise. */
static double tidy(double number, double old) {
    return fabs(number - old) < 1e-5 ? old : rw_round_to(number, 1e-5);
}

static void place(rw_editor *editor, const rw_grip *grip, rw_transform local,
                  rw_vec3 world_position) {
    rw_affine above =
        rw_node_world_affine(editor->world, rw_node_parent(editor->world, grip->node));
    rw_vec3 position = local.position;
    rw_affine_inverse_point(&above, world_position, &position);
    local.position =
        (rw_vec3){tidy(position.x, local.position.x), tidy(position.y, local.position.y),
                  tidy(position.z, local.position.z)};
    rw_change_transform(editor, grip->node, &local);
}

/* Along the world's axes the pivot lands on the grid. Unsnapped, it moves in steps finer than a
 * pixel. */
static void move(rw_editor *editor) {
    const rw_gizmo *gizmo = &editor->viewport.gizmo;
    double step = snaps(editor)
                      ? editor->preferences.move_step
                      : pow(10, floor(log10(rw_unit_size(&editor->viewport.view, gizmo->pivot))));
    rw_vec3 point;
    rw_vec3 shift = {0};
    if (!point_under_mouse(editor, &point))
        return;
    for (int i = 0; i < 3; i++) {
        bool is_free = gizmo->handle >= RW_HANDLE_PLANE ? gizmo->handle != RW_HANDLE_PLANE + i
                                                        : gizmo->handle == RW_HANDLE_AXIS + i;
        double start = gizmo->is_local ? 0 : rw_vec3_dot(gizmo->pivot, gizmo->axes[i]);
        double distance = rw_vec3_dot(rw_vec3_subtract(point, gizmo->first_point), gizmo->axes[i]);
        if (is_free && fabs(distance) > 1e-9)
            shift = rw_vec3_add(
                shift, rw_vec3_times(gizmo->axes[i], rw_round_to(start + distance, step) - start));
    }
    for (uint32_t i = 0; i < gizmo->grips.count; i++)
        place(editor, &gizmo->grips.items[i], gizmo->grips.items[i].local,
              rw_vec3_add(gizmo->grips.items[i].world_position, shift));
    rw_editor_say(editor, RW_INK_TEXT, "Moved by %.6g, %.6g, %.6g", tidy(shift.x, 0),
                  tidy(shift.y, 0), tidy(shift.z, 0));
}

static rw_quat turn_about(rw_vec3 axis, double radians) {
    rw_vec3f part = rw_vec3_to_floats(rw_vec3_times(axis, sin(radians / 2)));
    return (rw_quat){part.x, part.y, part.z, (float)cos(radians / 2)};
}

static void rotate(rw_editor *editor) {
    rw_gizmo *gizmo = &editor->viewport.gizmo;
    const rw_view *view = &editor->viewport.view;
    rw_vec3 axis = gizmo->axes[gizmo->handle - RW_HANDLE_AXIS];
    rw_vec3 sight =
        view->orthographic ? view->forward : rw_vec3_subtract(gizmo->pivot, view->position);
    gizmo->angle += remainder(angle_of_mouse(editor) - gizmo->last_angle, 2 * RW_PI);
    gizmo->last_angle = angle_of_mouse(editor);
    double degrees = rw_round_to((rw_vec3_dot(axis, sight) < 0 ? 1 : -1) * gizmo->angle / RW_DEGREE,
                                 snaps(editor) ? editor->preferences.turn_step : 0.5);
    for (uint32_t i = 0; i < gizmo->grips.count; i++) {
        const rw_grip *grip = &gizmo->grips.items[i];
        rw_transform local = grip->local;
        rw_quat above =
            rw_node_world_transform(editor->world, rw_node_parent(editor->world, grip->node))
                .rotation;
        local.rotation = rw_quat_multiply(
            turn_about(rw_quat_rotate(rw_quat_inverse(above), axis), degrees * RW_DEGREE),
            local.rotation);
        rw_vec3 arm = rw_quat_rotate(turn_about(axis, degrees * RW_DEGREE),
                                     rw_vec3_subtract(grip->world_position, gizmo->pivot));
        place(editor, grip, local, rw_vec3_add(gizmo->pivot, arm));
    }
    rw_editor_say(editor, RW_INK_TEXT, "Turned by %.6g°", degrees);
}

static float scaled(float old, double factor, double step) {
    double size = rw_round_to(old * factor, step);
    return size == 0 ? (float)copysign(step, old) : (float)size;
}

static void scale(rw_editor *editor) {
    const rw_gizmo *gizmo = &editor->viewport.gizmo;
    double step = snaps(editor) ? editor->preferences.scale_step : 0.01;
    double factor = pow(2, (editor->input.mouse.x - gizmo->first_mouse.x - editor->input.mouse.y +
                            gizmo->first_mouse.y) /
                               rw_handle_length());
    rw_vec3 point;
    if (gizmo->handle != RW_HANDLE_CENTRE) {
        if (!point_under_mouse(editor, &point))
            return;
        double length = rw_handle_length() * rw_unit_size(&editor->viewport.view, gizmo->pivot);
        factor = fmax(1 + rw_vec3_dot(rw_vec3_subtract(point, gizmo->first_point),
                                      gizmo->axes[gizmo->handle - RW_HANDLE_AXIS]) /
                              length,
                      0);
    }
    for (uint32_t i = 0; i < gizmo->grips.count; i++) {
        rw_transform local = gizmo->grips.items[i].local;
        float *parts[] = {&local.scale.x, &local.scale.y, &local.scale.z};
        for (int axis = 0; axis < 3; axis++) {
            if (gizmo->handle == RW_HANDLE_CENTRE || gizmo->handle == RW_HANDLE_AXIS + axis)
                *parts[axis] = scaled(*parts[axis], factor, step);
        }
        rw_change_transform(editor, gizmo->grips.items[i].node, &local);
    }
    rw_editor_say(editor, RW_INK_TEXT, "Scaled by %.2f", factor);
}

static void put_back(rw_editor *editor) {
    rw_gizmo *gizmo = &editor->viewport.gizmo;
    for (uint32_t i = 0; editor->game && i < gizmo->grips.count; i++)
        rw_change_transform(editor, gizmo->grips.items[i].node, &gizmo->grips.items[i].local);
    rw_session_cancel_group(editor->session);
    gizmo->grips.count = 0;
}

bool rw_gizmo_show(rw_editor *editor) {
    static void (*const drags[])(rw_editor *) = {
        [RW_TOOL_MOVE] = move, [RW_TOOL_ROTATE] = rotate, [RW_TOOL_SCALE] = scale};
    rw_gizmo *gizmo = &editor->viewport.gizmo;
    const rw_gui_input *input = &editor->input;
    rw_node node = rw_primary(editor);
    bool was_held = gizmo->handle != RW_HANDLE_NONE;
    if (!input->down[RW_GUI_LEFT])
        gizmo->handle = RW_HANDLE_NONE;
    if (rw_node_is_null(node) || rw_is_selected(editor, rw_world_root(editor->world)) ||
        rw_has_component(editor, node, "widget"))
        return was_held;
    if (!gizmo->handle)
        follow_node(editor, node);
    rw_gui_begin_scope("Gizmo");
    int hovered = rw_handles_show(editor, editor->viewport.tool == RW_TOOL_MOVE
                                              ? rw_node_world_position(editor->world, node)
                                              : gizmo->pivot);
    rw_gui_end_scope();
    if (!gizmo->handle && hovered && input->pressed[RW_GUI_LEFT])
        begin_drag(editor, hovered);
    else if (gizmo->handle && editor->has_escape)
        put_back(editor);
    else if (gizmo->handle && input->dragged[RW_GUI_LEFT] &&
             (input->movement.x != 0 || input->movement.y != 0))
        drags[editor->viewport.tool](editor);
    return was_held || gizmo->handle;
}
