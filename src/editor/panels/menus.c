#include "editor/panels/menus.h"

#include "editor/actions.h"
#include "editor/add_menu.h"
#include "editor/selection.h"
#include "editor/viewport/brush.h"

static void show_menu(rw_editor *editor, const char *menu) {
    if (strcmp(menu, "Node") == 0 && rw_gui_begin_menu("Add", !editor->game)) {
        rw_add_menu_show(editor, rw_world_root(editor->world), &editor->viewport.camera.target);
        rw_gui_end_menu();
    }
    for (const rw_editor_action *action = rw_editor_actions; action->label; action++) {
        if (!action->menu || strcmp(action->menu, menu) != 0)
            continue;
        if (action->starts_group)
            rw_gui_separator();
        rw_action_item(editor, action->label);
    }
}

void rw_menu_bar_show(rw_editor *editor) {
    static const char *const menus[] = {"File", "Edit", "Node", "Tools", "Game", "View"};
    if (!rw_gui_begin_menu_bar())
        return;
    for (size_t i = 0; i < RW_COUNT(menus); i++) {
        if (rw_gui_begin_menu(menus[i], true)) {
            show_menu(editor, menus[i]);
            rw_gui_end_menu();
        }
    }
    rw_gui_end_menu_bar();
}

static void leave_gap(void) {
    rw_gui_space((rw_vec2){rw_gui_em() / 2, 1});
    rw_gui_same_line(0);
}

void rw_toolbar_show(rw_editor *editor) {
    static const char *const brushes[] = {"Raise", "Lower", "Smooth", "Paint"};
    double width = rw_gui_room().x;
    rw_action_button(editor, "Move", "Move");
    rw_action_button(editor, "Rotate", "Rotate");
    rw_action_button(editor, "Scale", "Scale");
    leave_gap();
    rw_action_button(editor, "Local Axes", "Local");
    rw_action_button(editor, "Snap", "Snap");
    rw_action_button(editor, "2D", "2D");
    leave_gap();
    for (size_t i = 0; rw_brush_is_possible(editor) && i < RW_COUNT(brushes); i++)
        rw_action_button(editor, brushes[i], brushes[i]);
    rw_gui_same_line(fmax(rw_gui_cursor().x + rw_gui_em(), width / 2 - 7 * rw_gui_em()));
    rw_action_button(editor, "Play", "▶ Play");
    rw_action_button(editor, "Pause", "▮▮ Pause");
    rw_action_button(editor, "Step", "▶▮ Step");
    rw_action_button(editor, "Stop", "■ Stop");
    if (editor->game) {
        leave_gap();
        rw_action_button(editor, "Editor's Camera", "Editor's camera");
    }
}

void rw_status_bar_show(rw_editor *editor) {
    uint32_t selected = rw_selected(editor).count;
    uint32_t total = rw_world_node_count(editor->world);
    const char *counts =
        rw_editor_format(editor, "%u node%s%s", total, total == 1 ? "" : "s",
                         selected > 1 ? rw_editor_format(editor, ", %u selected", selected) : "");
    double width = rw_gui_room().x - rw_gui_text_width(counts) - rw_gui_em();
    bool has_news = editor->now < editor->status_until;
    const char *usual = editor->game ? "Playing. Changes last only until Stop."
                                     : "F1 lists what the mouse and the keys do.";
    rw_gui_label(has_news ? editor->status_ink : RW_INK_DIM, has_news ? editor->status : usual,
                 fmax(width, 1));
    rw_gui_name_item(has_news ? editor->status : usual);
    if (has_news && editor->status_ink != RW_INK_TEXT && rw_gui_is_hovered() &&
        editor->input.clicked[RW_GUI_LEFT])
        editor->tab = RW_TAB_CONSOLE;
    rw_gui_same_line(0);
    rw_gui_text(RW_INK_DIM, counts);
}

static void show_pair(const char *keys, const char *meaning) {
    rw_gui_text(RW_INK_ACCENT, keys);
    rw_gui_same_line(13 * rw_gui_em());
    rw_gui_text(RW_INK_TEXT, meaning);
}

void rw_shortcuts_show(rw_editor *editor) {
    static const char *const gestures[][2] = {
        {"Click", "Select; with Ctrl or Shift, several"},
        {"Right click", "The menu of what is there"},
        {"Middle drag, Alt+drag", "Orbit; with Shift, or in 2D, pan"},
        {"Right drag", "Look around, and fly with W A S D Q E"},
        {"Wheel", "Zoom"},
        {"Ctrl while dragging", "Snap, or do not"},
        {"Escape while dragging", "Put it back"},
        {"Arrow keys", "Walk the hierarchy"},
    };
    if (!editor->shows_shortcuts)
        return;
    rw_gui_begin_window("Mouse and Keys", (rw_vec2){34 * rw_gui_em(), 36 * rw_gui_em()},
                        &editor->shows_shortcuts);
    for (size_t i = 0; i < RW_COUNT(gestures); i++)
        show_pair(gestures[i][0], gestures[i][1]);
    rw_gui_separator();
    for (const rw_editor_action *action = rw_editor_actions; action->label; action++) {
        if (action->shortcut)
            show_pair(action->shortcut, action->label);
    }
    rw_gui_end_window();
}
