#include "editor/panels/hierarchy.h"

#include "core/base/path.h"
#include "core/scene/scripts.h"
#include "editor/actions.h"
#include "editor/add_menu.h"
#include "editor/changes.h"
#include "editor/files/launch.h"
#include "editor/files/scene_files.h"
#include "editor/inspector/scripts.h"
#include "editor/node_actions.h"
#include "editor/panels/hierarchy_rows.h"
#include "editor/selecting.h"
#include "editor/selection.h"
#include "editor/viewport/camera.h"
#include "engine/languages.h"

enum {
    DEEPEST_INDENT = 14,
};

typedef struct row {
    rw_node node;
    uint32_t index;
    rw_area area;
    double left; /* of its arrow */
    bool is_root, has_children;
    const char *name;
} row;

static void select_range(rw_editor *editor, uint32_t end) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    rw_node anchor = hierarchy->anchor;
    uint32_t index = rw_row_of(editor, anchor);
    index = index < hierarchy->rows.count ? index : end;
    if (!editor->input.control)
        rw_select(editor, (rw_nodes){0});
    for (; index != end; index += index < end ? 1 : (uint32_t)-1)
        rw_select_also(editor, hierarchy->rows.items[index].node);
    rw_select_also(editor, hierarchy->rows.items[end].node);
    hierarchy->anchor = anchor;
}

static const char *script_of(const rw_editor *editor, rw_node node) {
    const rw_scripts *scripts =
        rw_node_get(editor->world, node, rw_engine_library(editor->engine)->script);
    return scripts && scripts->sources.count > 0 ? rw_scripts_source(scripts, 0) : NULL;
}

static double badge_left(const row *line) {
    return line->area.corner.x + line->area.size.x - 1.3 * rw_gui_em();
}

static bool is_on_arrow(const rw_editor *editor, const row *line) {
    return line->has_children &&
           fabs(editor->input.mouse.x - line->left - rw_gui_em() / 2) < 0.6 * rw_gui_em();
}

static void take_click(rw_editor *editor, const row *line) {
    if (is_on_arrow(editor, line))
        rw_row_set_open(editor, line->node, !rw_row_is_open(editor, line->node));
    else if (editor->input.shift)
        select_range(editor, line->index);
    else if (editor->input.control)
        rw_select_toggle(editor, line->node);
    else
        rw_select_node(editor, line->node);
    editor->selection.wants_showing = false;
}

static void take_double_click(rw_editor *editor, const row *line) {
    const char *script = script_of(editor, line->node);
    if (script && editor->input.mouse.x >= badge_left(line))
        rw_launch_code_in_project(editor, script);
    else if (!is_on_arrow(editor, line) && !editor->input.control)
        editor->pending = rw_camera_frame;
}

static void offer_drag(rw_editor *editor, const row *line) {
    rw_nodes nodes =
        rw_is_selected(editor, line->node) ? rw_selected(editor) : (rw_nodes){&line->node, 1};
    if (line->is_root || !rw_gui_is_active() ||
        !rw_gui_drag_from(RW_DRAG_NODES, nodes.count > 1
                                             ? rw_editor_format(editor, "%u nodes", nodes.count)
                                             : line->name))
        return;
    editor->dragged_nodes.count =
        rw_array_reserve(editor->allocator, &editor->dragged_nodes, nodes.count) ? nodes.count : 0;
    for (uint32_t i = 0; i < editor->dragged_nodes.count; i++)
        editor->dragged_nodes.items[i] = nodes.items[i];
}

static rw_nodes dragged(const rw_editor *editor) {
    return (rw_nodes){editor->dragged_nodes.items, editor->dragged_nodes.count};
}

/* The top of a row means before it, the bottom after it, and the rest inside it. */
static void accept_nodes(rw_editor *editor, const row *line) {
    rw_gui_drop drop = rw_gui_drop_on(RW_DRAG_NODES, false);
    if (drop == RW_DROP_NONE)
        return;
    const rw_area *area = &line->area;
    double share = (editor->input.mouse.y - area->corner.y) / area->size.y;
    bool shows_children = line->has_children && rw_row_is_open(editor, line->node);
    bool is_before = !line->is_root && share < 0.25;
    bool is_after = !line->is_root && share > 0.75 && !shows_children;
    double y = area->corner.y + (is_after ? area->size.y : 0);
    if (is_before || is_after)
        rw_gui_line((rw_vec2){line->left, y}, (rw_vec2){area->corner.x + area->size.x, y},
                    RW_INK_ACCENT, 2);
    else
        rw_gui_box(*area, RW_INK_ACCENT, 1.5);
    if (drop != RW_DROP_DONE)
        return;
    rw_node before = is_after ? rw_node_next_sibling(editor->world, line->node) : (rw_node){0};
    rw_nodes_move(editor, dragged(editor),
                  is_before || is_after ? rw_node_parent(editor->world, line->node) : line->node,
                  is_before ? line->node : before);
}

static void accept_file(rw_editor *editor, rw_node node) {
    const char *path = editor->dragged_file;
    bool is_script = rw_is_script_file(editor->edited, path);
    if (!rw_gui_is_dragging() || !(is_script || rw_can_place_file(editor, path)) ||
        rw_gui_drop_on(RW_DRAG_FILE, true) != RW_DROP_DONE)
        return;
    if (is_script) {
        rw_attach_script(editor, node, path);
        rw_select_node(editor, node);
    } else {
        rw_place_file(editor, path, node, NULL);
    }
}

static void show_menu(rw_editor *editor, rw_node parent) {
    static const char *const actions[] = {"Cut",
                                          "Copy",
                                          "Paste",
                                          "Paste as Child",
                                          NULL,
                                          "Duplicate",
                                          "Rename",
                                          "Delete",
                                          NULL,
                                          "Frame Selection",
                                          "◇ Save as Prefab",
                                          "Set Active Camera"};
    bool is_root = rw_node_equal(parent, rw_world_root(editor->world));
    if (rw_gui_begin_menu(is_root ? "Add" : "Add Child###Add", !editor->game)) {
        rw_add_menu_show(editor, parent, is_root ? &editor->viewport.camera.target : NULL);
        rw_gui_end_menu();
    }
    rw_gui_separator();
    for (size_t i = 0; i < RW_COUNT(actions); i++) {
        if (actions[i] && (!is_root || strcmp(actions[i], "Paste") == 0))
            rw_action_item(editor, actions[i]);
        else if (!is_root)
            rw_gui_separator();
    }
    const char *prefab = editor->game ? NULL : rw_session_prefab(editor->session, parent);
    if (prefab && rw_gui_menu_item("◇ Open Prefab", NULL, false, *prefab))
        rw_scene_ask_to_open(editor, prefab);
    rw_gui_end_popup();
}

static void draw_arrow(const rw_editor *editor, const row *line) {
    double size = 0.26 * rw_gui_em();
    rw_vec2 at = {line->left + rw_gui_em() / 2, line->area.corner.y + line->area.size.y / 2};
    rw_vec2 open[] = {
        {at.x - size, at.y - 0.6 * size}, {at.x + size, at.y - 0.6 * size}, {at.x, at.y + size}};
    rw_vec2 closed[] = {
        {at.x - 0.6 * size, at.y - size}, {at.x + size, at.y}, {at.x - 0.6 * size, at.y + size}};
    rw_gui_polygon(rw_row_is_open(editor, line->node) ? open : closed, 3, RW_INK_DIM);
}

static const char *icon_of(const rw_editor *editor, rw_node node) {
    static const char *const icons[][2] = {{"camera", "◉"},
                                           {"light", "☀"},
                                           {"terrain", "▲"},
                                           {"tilemap", "▦"},
                                           {"widget", "▭"},
                                           {"mesh_renderer", "◆"},
                                           {"shape", "■"},
                                           {"sprite", "▣"},
                                           {"shape2d", "□"},
                                           {"audio_source", "♪"},
                                           {"particle_emitter", "☄"},
                                           {"trigger", "⚑"}};
    for (size_t i = 0; i < RW_COUNT(icons); i++) {
        if (rw_node_get(editor->world, node, rw_component_find(editor->world, icons[i][0])))
            return icons[i][1];
    }
    return "○";
}

static void draw_row(const rw_editor *editor, const row *line) {
    double em = rw_gui_em();
    double y = line->area.corner.y + (line->area.size.y - em) / 2;
    bool is_instance = !editor->game && rw_session_prefab(editor->session, line->node);
    bool is_of_prefab =
        is_instance || (!editor->game && rw_session_ref(editor->session, line->node).member);
    const char *complaints =
        editor->game ? NULL : rw_session_complaints(editor->session, line->node);
    rw_ink ink = is_of_prefab ? RW_INK_PREFAB : RW_INK_TEXT;
    if (line->has_children)
        draw_arrow(editor, line);
    rw_gui_write((rw_vec2){line->left + em, y}, is_instance ? RW_INK_PREFAB : RW_INK_DIM,
                 is_instance     ? "◇"
                 : line->is_root ? "▤"
                                 : icon_of(editor, line->node));
    rw_gui_write((rw_vec2){line->left + 2.2 * em, y},
                 rw_node_takes_part(editor->world, line->node) ? ink : RW_INK_DIM, line->name);
    if (script_of(editor, line->node))
        rw_gui_write((rw_vec2){badge_left(line), y}, RW_INK_DIM, "✎");
    if (complaints)
        rw_gui_write((rw_vec2){badge_left(line) - 1.2 * em, y}, RW_INK_WARNING, "⚠");
    rw_gui_tooltip(editor->input.mouse.x >= badge_left(line) ? script_of(editor, line->node)
                                                             : complaints);
}

static void show_rename_field(rw_editor *editor, const row *line) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    rw_gui_set_cursor((rw_vec2){line->left + 1.8 * rw_gui_em(), line->area.corner.y});
    bool was_asked = hierarchy->rename_starts > 0;
    if (hierarchy->rename_starts == RW_RENAME_FRAMES)
        rw_gui_focus_next();
    hierarchy->rename_starts -= was_asked;
    rw_gui_next_width(-1);
    const char *name = rw_gui_field("##rename", rw_node_name(editor->world, line->node), "");
    if (!was_asked && !rw_gui_is_active())
        hierarchy->renamed = (rw_node){0};
    if (name)
        rw_change(editor, line->node, "name", rw_value_new_string(&editor->frame, name));
}

static const char *name_of(rw_editor *editor, const row *line) {
    const char *scene =
        editor->game ? rw_engine_scene_path(editor->game) : rw_session_path(editor->session);
    const char *name =
        line->is_root ? rw_path_name(scene) : rw_node_name(editor->world, line->node);
    return *name
               ? rw_editor_format(editor, "%.*s", (int)fmin((double)strcspn(name, "\n"), 200), name)
               : "(unnamed)";
}

static void show_row(rw_editor *editor, const rw_gui_rows *rows, uint32_t index) {
    rw_tree_row listed = editor->hierarchy.rows.items[index];
    row line = {listed.node, index,
                .is_root = rw_node_equal(listed.node, rw_world_root(editor->world))};
    line.has_children = !editor->hierarchy.search[0] &&
                        !rw_node_is_null(rw_node_first_child(editor->world, line.node));
    line.name = name_of(editor, &line);
    line.left = rows->top.x + 0.9 * rw_gui_em() * fmin(listed.depth, DEEPEST_INDENT);
    if (rw_node_equal(line.node, editor->hierarchy.renamed)) {
        line.area.corner.y = rows->top.y + index * rows->height;
        show_rename_field(editor, &line);
        return;
    }
    bool is_clicked = rw_gui_row(rows, index, line.name, rw_is_selected(editor, line.node));
    line.area = rw_gui_item_area();
    draw_row(editor, &line);
    if (is_clicked)
        take_click(editor, &line);
    if (rw_gui_is_hovered() && editor->input.double_clicked)
        take_double_click(editor, &line);
    if (rw_gui_is_hovered() && editor->input.pressed[RW_GUI_RIGHT] &&
        !rw_is_selected(editor, line.node))
        rw_select_node(editor, line.node);
    offer_drag(editor, &line);
    accept_nodes(editor, &line);
    accept_file(editor, line.node);
    if (rw_gui_begin_item_menu())
        show_menu(editor, line.node);
}

static void show_empty_area(rw_editor *editor) {
    rw_node root = rw_world_root(editor->world);
    rw_vec2 room = rw_gui_room();
    rw_gui_surface("Empty area",
                   (rw_area){rw_gui_cursor(), {room.x, fmax(room.y, 2 * rw_gui_em())}});
    if (rw_gui_is_hovered() && editor->input.pressed[RW_GUI_LEFT] && !editor->input.is_typing)
        rw_select(editor, (rw_nodes){0});
    if (rw_gui_drop_on(RW_DRAG_NODES, true) == RW_DROP_DONE)
        rw_nodes_move(editor, dragged(editor), root, (rw_node){0});
    accept_file(editor, root);
    if (rw_gui_begin_item_menu())
        show_menu(editor, root);
}

static void show_search(rw_editor *editor) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    rw_gui_begin_disabled(editor->game != NULL);
    if (rw_gui_button("+ Add###Add", 0))
        rw_gui_open_popup("add");
    rw_gui_end_disabled();
    if (rw_gui_begin_popup("add")) {
        rw_add_menu_show(editor, rw_world_root(editor->world), &editor->viewport.camera.target);
        rw_gui_end_popup();
    }
    rw_gui_same_line(0);
    if (hierarchy->wants_search)
        rw_gui_focus_next();
    hierarchy->wants_search = false;
    bool had_search = hierarchy->search[0] != '\0';
    rw_gui_next_width(-1);
    if (rw_gui_live_field("##Search", hierarchy->search, sizeof hierarchy->search,
                          "Name, tag or component") &&
        hierarchy->rows.count > 0)
        rw_select_node(editor, hierarchy->rows.items[0].node);
    editor->selection.wants_showing |= had_search && !hierarchy->search[0];
    hierarchy->is_stale |= rw_gui_is_active() && editor->game;
}

/* While a drag is at the panel's edge, the rows beyond come into view. */
static void scroll_under_drag(const rw_editor *editor, const rw_gui_rows *rows) {
    double place = (editor->input.mouse.y - rows->top.y) / rows->height;
    if (!rw_gui_is_dragging() || !rw_gui_is_window_hovered())
        return;
    if (place < rows->first + 1.2 || place > rows->end - 2.2)
        rw_gui_scroll_by((place < rows->first + 1.2 ? -15 : 15) * rows->height *
                         editor->input.seconds);
}

void rw_hierarchy_show(rw_editor *editor) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    show_search(editor);
    bool reveals = editor->selection.wants_showing;
    editor->selection.wants_showing = false;
    for (rw_node above = rw_primary(editor);
         reveals && !rw_node_is_null(above = rw_node_parent(editor->world, above));)
        rw_row_set_open(editor, above, true);
    rw_rows_refresh(editor);
    rw_gui_begin_child("rows", (rw_vec2){0, 0});
    rw_gui_rows rows = rw_gui_begin_rows(hierarchy->rows.count);
    uint32_t shown = reveals ? rw_row_of(editor, rw_primary(editor)) : hierarchy->rows.count;
    if (shown < hierarchy->rows.count)
        rw_gui_scroll_to_row(&rows, shown);
    scroll_under_drag(editor, &rows);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        rw_gui_begin_numbered_scope(hierarchy->rows.items[i].node.index);
        show_row(editor, &rows, i);
        rw_gui_end_scope();
    }
    rw_gui_end_rows(&rows, hierarchy->rows.count);
    show_empty_area(editor);
    rw_gui_end_child();
}
