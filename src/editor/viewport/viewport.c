#include "editor/viewport/viewport.h"

#include "core/base/hash.h"
#include "editor/actions.h"
#include "editor/add_menu.h"
#include "editor/selecting.h"
#include "editor/selection.h"
#include "editor/viewport/brush.h"
#include "editor/viewport/camera.h"
#include "editor/viewport/gizmo.h"
#include "editor/viewport/outlines.h"
#include "editor/viewport/overlay.h"
#include "modules/render/gl/renderer.h"
#include "rowan/extend/canvas.h"

static bool shows_game(const rw_editor *editor) {
    return editor->game && !editor->viewport.shows_scene_in_play;
}

static uint64_t signature_of(const rw_editor *editor, rw_vec2 pixels) {
    const rw_editor_camera *camera = &editor->viewport.camera;
    const double numbers[] = {camera->target.x,   camera->target.y,
                              camera->target.z,   camera->yaw,
                              camera->pitch,      camera->distance,
                              camera->is_flat,    pixels.x,
                              pixels.y,           editor->preferences.shows_grid,
                              shows_game(editor), editor->viewport.hides_ui};
    uint64_t hash = rw_hash_bytes(rw_session_revision(editor->session), numbers, sizeof numbers);
    return rw_hash_word(hash, editor->game ? rw_engine_time(editor->game)->frame
                                           : editor->file_revision) |
           1;
}

/* The scene is drawn again only when it, or the view, has changed. */
static void show_picture(rw_editor *editor) {
    rw_viewport *viewport = &editor->viewport;
    double ratio = rw_gui_pixel_ratio();
    rw_vec2 pixels = {floor(viewport->area.size.x * ratio), floor(viewport->area.size.y * ratio)};
    if (!editor->window || pixels.x < 1 || pixels.y < 1)
        return;
    if (!viewport->texture || viewport->drawn_signature != signature_of(editor, pixels)) {
        rw_view view = rw_camera_view(&viewport->camera, pixels);
        if (shows_game(editor))
            rw_drawing_game_view(editor->game, pixels, &view);
        rw_render_texture(editor->engine, &view, shows_game(editor) || !viewport->hides_ui,
                          &viewport->texture);
        viewport->drawn_signature = signature_of(editor, pixels);
        editor->drawn_signature = 0;
    }
    if (viewport->texture)
        rw_gui_picture(viewport->texture, viewport->area);
}

static rw_pick pick(rw_editor *editor) {
    rw_pick picked = {0};
    editor->viewport.hides_grid = true;
    rw_render_pick(editor->engine, &editor->viewport.view, rw_mouse_pixel(editor), &picked);
    editor->viewport.hides_grid = false;
    return picked;
}

/* On what is drawn there; else on the grid; else as far off as the camera's target. */
static rw_vec3 point_under_mouse(rw_editor *editor) {
    const rw_editor_camera *camera = &editor->viewport.camera;
    rw_ray ray = rw_mouse_ray(editor);
    if (camera->is_flat)
        return (rw_vec3){ray.origin.x, ray.origin.y, 0};
    rw_pick picked = pick(editor);
    if (!rw_node_is_null(picked.node) ||
        (rw_ray_meets_plane(ray, (rw_vec3){0}, (rw_vec3){0, 1, 0}, &picked.point) &&
         rw_view_depth(&editor->viewport.view, picked.point) < 10 * camera->distance))
        return picked.point;
    return rw_vec3_add(ray.origin, rw_vec3_times(ray.direction, camera->distance));
}

/* A click on a part of an instance means the whole, until that has been selected. */
static rw_node meant_by(const rw_editor *editor, rw_node node) {
    rw_node whole = node;
    while (!editor->game && !rw_node_is_null(whole) &&
           rw_session_ref(editor->session, whole).member)
        whole = rw_node_parent(editor->world, whole);
    return rw_is_selected(editor, whole) && !editor->input.control && !editor->input.shift ? node
                                                                                           : whole;
}

static void take_click(rw_editor *editor, rw_node icon) {
    rw_node node = meant_by(editor, rw_node_is_null(icon) ? pick(editor).node : icon);
    if (!editor->input.control && !editor->input.shift)
        rw_select_node(editor, node);
    else if (!rw_node_is_null(node))
        rw_select_toggle(editor, node);
}

static void show_menu(rw_editor *editor) {
    static const char *const actions[] = {"Paste",
                                          "Duplicate",
                                          "Delete",
                                          "Frame Selection",
                                          NULL,
                                          "Set Active Camera",
                                          "Recover from terrain"};
    if (rw_gui_begin_menu("Add", !editor->game)) {
        rw_add_menu_show(editor, rw_world_root(editor->world), &editor->viewport.menu_point);
        rw_gui_end_menu();
    }
    rw_gui_separator();
    for (size_t i = 0; i < RW_COUNT(actions); i++) {
        if (actions[i])
            rw_action_item(editor, actions[i]);
        else
            rw_gui_separator();
    }
    rw_gui_end_popup();
}

static void show_tools(rw_editor *editor, bool is_steering) {
    rw_viewport *viewport = &editor->viewport;
    const rw_gui_input *input = &editor->input;
    if (viewport->tool >= RW_TOOL_RAISE && !rw_brush_is_possible(editor))
        viewport->tool = RW_TOOL_MOVE;
    rw_node icon = rw_outlines_show(editor);
    bool is_taken = viewport->tool >= RW_TOOL_RAISE ? rw_brush_show(editor) : rw_gizmo_show(editor);
    if (viewport->is_hovered && input->pressed[RW_GUI_LEFT])
        viewport->awaits_click = !is_taken && !is_steering;
    if (viewport->awaits_click && input->clicked[RW_GUI_LEFT])
        take_click(editor, icon);
    viewport->awaits_click &= input->down[RW_GUI_LEFT];
    if (viewport->is_hovered && input->clicked[RW_GUI_RIGHT] && !viewport->has_flown) {
        viewport->menu_point = point_under_mouse(editor);
        rw_gui_open_popup("menu");
    }
    if (rw_gui_begin_popup("menu"))
        show_menu(editor);
    if (viewport->tool >= RW_TOOL_RAISE)
        rw_brush_show_options(editor);
}

void rw_viewport_show(rw_editor *editor, rw_area area) {
    rw_viewport *viewport = &editor->viewport;
    viewport->area = (rw_area){area.corner, {fmax(area.size.x, 1), fmax(area.size.y, 1)}};
    viewport->view = rw_camera_view(&viewport->camera, viewport->area.size);
    rw_gui_begin_panel("Viewport", area, RW_PANEL_BARE);
    rw_gui_surface("Scene", area);
    viewport->is_hovered = rw_gui_is_hovered();
    bool is_steering = !shows_game(editor) && rw_camera_control(editor, rw_gui_is_active());
    viewport->view = rw_camera_view(&viewport->camera, viewport->area.size);
    if (rw_gui_is_dragging() && rw_can_place_file(editor, editor->dragged_file) &&
        rw_gui_drop_on(RW_DRAG_FILE, false) == RW_DROP_DONE) {
        rw_vec3 point = point_under_mouse(editor);
        rw_place_file(editor, editor->dragged_file, rw_world_root(editor->world), &point);
    }
    show_picture(editor);
    if (editor->game)
        rw_gui_box(area, editor->is_paused ? RW_INK_WARNING : RW_INK_ACCENT, 2 * editor->scale);
    if (!shows_game(editor))
        show_tools(editor, is_steering);
    rw_gui_end_window();
}
