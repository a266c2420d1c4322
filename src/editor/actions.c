#include "editor/actions.h"

#include "editor/files/exporting.h"
#include "editor/files/scene_files.h"
#include "editor/node_actions.h"
#include "editor/panels/asset_actions.h"
#include "editor/panels/hierarchy_rows.h"
#include "editor/play.h"
#include "editor/selection.h"
#include "editor/viewport/brush.h"
#include "editor/viewport/camera.h"

static bool is_editing(const rw_editor *editor) {
    return !editor->game;
}

static bool is_playing(const rw_editor *editor) {
    return editor->game != NULL;
}

static bool is_paused(const rw_editor *editor) {
    return editor->game && editor->is_paused;
}

static bool has_nodes(const rw_editor *editor) {
    return !editor->game && !editor->assets.is_focused && rw_selected(editor).count > 0 &&
           !rw_is_selected(editor, rw_world_root(editor->world));
}

static bool has_files(const rw_editor *editor) {
    return !editor->game && editor->assets.is_focused && editor->assets.selected.count > 0;
}

static bool has_something(const rw_editor *editor) {
    return has_nodes(editor) || has_files(editor);
}

static bool has_camera(const rw_editor *editor) {
    return rw_node_get(editor->world, rw_primary(editor),
                       rw_component_find(editor->world, "camera")) != NULL;
}

static bool can_undo(const rw_editor *editor) {
    return !editor->game && rw_session_undo_label(editor->session);
}

static bool can_redo(const rw_editor *editor) {
    return !editor->game && rw_session_redo_label(editor->session);
}

static void undo(rw_editor *editor) {
    rw_editor_say(editor, RW_INK_TEXT, "Undid: %s", rw_session_undo_label(editor->session));
    rw_session_undo(editor->session);
}

static void redo(rw_editor *editor) {
    rw_editor_say(editor, RW_INK_TEXT, "Redid: %s", rw_session_redo_label(editor->session));
    rw_session_redo(editor->session);
}

static void new_scene(rw_editor *editor) {
    rw_assets_ask_new(editor, "scenes", "level.toml", "");
}

static void save(rw_editor *editor) {
    rw_scene_save(editor);
}

static void rename_selected(rw_editor *editor) {
    if (has_files(editor)) {
        rw_assets_ask_rename(editor);
        return;
    }
    editor->hierarchy.renamed = rw_primary(editor);
    editor->hierarchy.rename_starts = RW_RENAME_FRAMES;
    editor->selection.wants_showing = true;
}

static void delete_selected(rw_editor *editor) {
    if (has_files(editor))
        rw_assets_ask_delete(editor);
    else
        rw_nodes_delete(editor);
}

static void find(rw_editor *editor) {
    editor->hierarchy.wants_search = true;
}

static void save_as_prefab(rw_editor *editor) {
    rw_nodes_make_prefabs(editor, rw_selected(editor), "prefabs");
}

static void play_or_stop(rw_editor *editor) {
    if (editor->game)
        rw_play_stop(editor);
    else
        rw_play_start(editor);
}

static void pause_game(rw_editor *editor) {
    editor->is_paused = !editor->is_paused;
}

static void step(rw_editor *editor) {
    editor->is_paused = true;
    editor->takes_step = true;
}

static void enlarge(rw_editor *editor) {
    editor->preferences.scale = fmin(editor->scale + 0.25, 4);
}

static void shrink(rw_editor *editor) {
    editor->preferences.scale = fmax(editor->scale - 0.25, 0.5);
}

static void reset_scale(rw_editor *editor) {
    editor->preferences.scale = 0;
    editor->scale = 0;
}

#define SWITCH(name, field)                                                                        \
    static void flip_##name(rw_editor *editor) {                                                   \
        editor->field = !editor->field;                                                            \
    }                                                                                              \
    static bool has_##name(const rw_editor *editor) {                                              \
        return editor->field;                                                                      \
    }

SWITCH(settings, shows_settings)
SWITCH(preferences, shows_preferences)
SWITCH(shortcuts, shows_shortcuts)
SWITCH(flat_view, viewport.camera.is_flat)
SWITCH(scene_view, viewport.shows_scene_in_play)
SWITCH(hidden_ui, viewport.hides_ui)
SWITCH(grid, preferences.shows_grid)
SWITCH(outlines, preferences.shows_outlines)
SWITCH(snap, preferences.snaps)
SWITCH(local_axes, viewport.gizmo.is_local)

#define TOOL(name, value)                                                                          \
    static void take_##name(rw_editor *editor) {                                                   \
        editor->viewport.tool = value;                                                             \
    }                                                                                              \
    static bool holds_##name(const rw_editor *editor) {                                            \
        return editor->viewport.tool == (value);                                                   \
    }

TOOL(move, RW_TOOL_MOVE)
TOOL(rotate, RW_TOOL_ROTATE)
TOOL(scale, RW_TOOL_SCALE)
TOOL(raise, RW_TOOL_RAISE)
TOOL(lower, RW_TOOL_LOWER)
TOOL(smooth, RW_TOOL_SMOOTH)
TOOL(paint, RW_TOOL_PAINT)

const rw_editor_action rw_editor_actions[] = {
    {"File", "New Scene…", "Ctrl+N", .run = new_scene, .ends_typing = true},
    {"File", "Open Scene…", "Ctrl+O", .run = rw_scene_ask_which, .ends_typing = true},
    {"File", "Save", "Ctrl+S", save, .starts_group = true, .ends_typing = true},
    {"File", "Save As…", "Ctrl+Shift+S", .run = rw_scene_ask_new_name, .ends_typing = true},
    {"File", "Export…", NULL, rw_ask_to_export, is_editing, .starts_group = true},
    {"File", "Quit", "Ctrl+Q", rw_scene_ask_to_quit, .starts_group = true, .ends_typing = true},

    {"Edit", "Undo", "Ctrl+Z", undo, .is_possible = can_undo},
    {"Edit", "Redo", "Ctrl+Shift+Z", redo, .is_possible = can_redo},
    {NULL, "Redo", "Ctrl+Y", redo, .is_possible = can_redo},
    {"Edit", "Cut", "Ctrl+X", rw_nodes_cut, has_nodes, .starts_group = true},
    {"Edit", "Copy", "Ctrl+C", rw_nodes_copy, .is_possible = has_nodes},
    {"Edit", "Paste", "Ctrl+V", rw_nodes_paste, .is_possible = is_editing},
    {"Edit", "Paste as Child", "Ctrl+Shift+V", rw_nodes_paste_inside, .is_possible = has_nodes},
    {"Edit", "Duplicate", "Ctrl+D", rw_nodes_duplicate, has_nodes, .starts_group = true},
    {"Edit", "Rename", "F2", rename_selected, .is_possible = has_something},
    {"Edit", "Delete", "Delete", delete_selected, .is_possible = has_something},
    {"Edit", "Select All", "Ctrl+A", rw_rows_select_all, .starts_group = true},
    {"Edit", "Find", "Ctrl+F", .run = find},
    {"Edit", "Project Settings…", NULL, flip_settings, .is_on = has_settings, .starts_group = true},
    {"Edit", "Preferences…", NULL, flip_preferences, .is_on = has_preferences},

    {"Node", "◇ Save as Prefab", NULL, save_as_prefab, has_nodes, .starts_group = true},
    {"Node", "Set Active Camera", NULL, rw_nodes_activate_camera, .is_possible = has_camera},
    {"Node", "Recover from terrain", NULL, rw_nodes_recover, .is_possible = is_editing},

    {"Tools", "Move", "W", take_move, .is_on = holds_move},
    {"Tools", "Rotate", "E", take_rotate, .is_on = holds_rotate},
    {"Tools", "Scale", "R", take_scale, .is_on = holds_scale},
    {"Tools", "Local Axes", "X", flip_local_axes, .is_on = has_local_axes, .starts_group = true},
    {"Tools", "Snap", "N", flip_snap, .is_on = has_snap},
    {"Tools", "Raise", "1", take_raise, rw_brush_is_possible, holds_raise, .starts_group = true},
    {"Tools", "Lower", "2", take_lower, rw_brush_is_possible, .is_on = holds_lower},
    {"Tools", "Smooth", "3", take_smooth, rw_brush_is_possible, .is_on = holds_smooth},
    {"Tools", "Paint", "4", take_paint, rw_brush_is_possible, .is_on = holds_paint},

    {"Game", "Play", "F5", play_or_stop, .is_on = is_playing, .works_in_game = true,
     .ends_typing = true},
    {"Game", "Pause", "F6", pause_game, is_playing, is_paused, .works_in_game = true},
    {"Game", "Step", "F7", step, is_playing, .works_in_game = true},
    {"Game", "Stop", "F8", rw_play_stop, is_playing, .works_in_game = true},
    {"Game", "Editor's Camera", "F9", flip_scene_view, is_playing, has_scene_view, true,
     .works_in_game = true},

    {"View", "Frame Selection", "F", .run = rw_camera_frame},
    {"View", "2D", "T", flip_flat_view, .is_on = has_flat_view},
    {"View", "Grid", "G", flip_grid, .is_on = has_grid},
    {"View", "Outlines", "O", flip_outlines, .is_on = has_outlines},
    {"View", "Hide the Game's UI", "U", flip_hidden_ui, .is_on = has_hidden_ui},
    {"View", "Larger Text", "Ctrl+=", enlarge, .starts_group = true},
    {"View", "Smaller Text", "Ctrl+-", .run = shrink},
    {"View", "Usual Text", "Ctrl+0", .run = reset_scale},
    {"View", "Mouse and Keys", "F1", flip_shortcuts, .is_on = has_shortcuts, .starts_group = true},
    {0},
};

static const rw_editor_action *find_action(const char *label) {
    const rw_editor_action *action = rw_editor_actions;
    while (action[1].label && strcmp(action->label, label) != 0)
        action++;
    return action;
}

void rw_action_item(rw_editor *editor, const char *label) {
    const rw_editor_action *action = find_action(label);
    const char *step_label = action->run == undo ? rw_session_undo_label(editor->session) : NULL;
    step_label = action->run == redo ? rw_session_redo_label(editor->session) : step_label;
    if (step_label)
        label = rw_editor_format(editor, "%s %s###%s", label, step_label, label);
    if (rw_gui_menu_item(label, action->shortcut, action->is_on && action->is_on(editor),
                         !action->is_possible || action->is_possible(editor)))
        editor->pending = action->run;
}

void rw_action_button(rw_editor *editor, const char *label, const char *shown) {
    const rw_editor_action *action = find_action(label);
    rw_gui_begin_disabled(action->is_possible && !action->is_possible(editor));
    if (rw_gui_toggle(rw_editor_format(editor, "%s###%s", shown, label),
                      action->is_on && action->is_on(editor)))
        editor->pending = action->run;
    rw_gui_tooltip(rw_editor_format(editor, "%s (%s)", label, action->shortcut));
    rw_gui_end_disabled();
    rw_gui_same_line(0);
}
