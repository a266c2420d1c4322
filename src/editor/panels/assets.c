#include "editor/panels/assets.h"

#include "core/base/path.h"
#include "editor/add_menu.h"
#include "editor/files/launch.h"
#include "editor/node_actions.h"
#include "editor/panels/asset_actions.h"
#include "editor/panels/asset_list.h"
#include "rowan/extend/formats.h"

typedef struct shown_files {
    const rw_asset_entry **entries;
    uint32_t count;
} shown_files;

static void show_new_menu(rw_editor *editor, const char *folder) {
    if (rw_gui_menu_item("Folder…", NULL, false, true))
        rw_assets_ask_new(editor, folder, "folder", NULL);
    if (rw_gui_menu_item("Scene…", NULL, false, true))
        rw_assets_ask_new(editor,
                          rw_path_within("prefabs", folder) || rw_path_within("scenes", folder)
                              ? folder
                              : "scenes",
                          "level.toml", "");
    if (rw_gui_menu_item("Script…", NULL, false, true))
        rw_assets_ask_new_script(editor, *folder ? folder : "scripts");
    if (rw_gui_menu_item("Material…", NULL, false, true))
        rw_assets_ask_new(editor, *folder ? folder : "materials", "plain.material.toml",
                          "format = 1\ncolor = \"#ffffff\"\nroughness = 0.6\n");
    if (rw_gui_menu_item("Component…", NULL, false, true))
        rw_assets_ask_new(
            editor, "components", "health.toml",
            "amount = { type = \"float\", default = 100, min = 0, shorthand = true }\n");
}

/* One menu serves the tree and the grid. With no entry it is that of the folder itself. */
static void show_menu(rw_editor *editor, const rw_asset_entry *entry, const char *folder) {
    uint32_t count = editor->assets.selected.count;
    if (rw_gui_begin_menu("New", !editor->game)) {
        show_new_menu(editor, entry && entry->is_folder ? entry->path : folder);
        rw_gui_end_menu();
    }
    if (entry && !entry->is_folder) {
        if (rw_gui_menu_item("Open", NULL, false, true))
            rw_asset_open(editor, entry->path);
        if (rw_can_place_file(editor, entry->path) &&
            rw_gui_menu_item("◇ Add to scene###Add to scene", NULL, false, true))
            rw_place_file(editor, entry->path, rw_world_root(editor->world),
                          &editor->viewport.camera.target);
        if (rw_gui_menu_item("Copy path", NULL, false, true))
            rw_put_on_clipboard(editor, entry->path);
    }
    if (rw_gui_menu_item("Reveal", NULL, false, true))
        rw_launch_viewer(editor, entry && entry->is_folder ? entry->path : folder);
    if (entry) {
        rw_gui_separator();
        if (rw_gui_menu_item("Rename", "F2", false, count == 1))
            editor->pending = rw_assets_ask_rename;
        if (rw_gui_menu_item(count > 1 ? rw_editor_format(editor, "Delete %u files###Delete", count)
                                       : "Delete",
                             "Delete", false, true))
            editor->pending = rw_assets_ask_delete;
    }
    rw_gui_end_popup();
}

/* Onto a folder itself, nodes become prefabs there and files move there. Nodes that are dropped
 * anywhere else go to prefabs/, which is where scripts look for them. */
static void accept_drops(rw_editor *editor, const char *folder, bool is_on_folder) {
    if (rw_gui_drop_on(RW_DRAG_NODES, true) == RW_DROP_DONE) {
        folder =
            *folder && (is_on_folder || rw_path_within("prefabs", folder)) ? folder : "prefabs";
        rw_nodes_make_prefabs(
            editor, (rw_nodes){editor->dragged_nodes.items, editor->dragged_nodes.count}, folder);
        memmove(editor->assets.folder, folder, strlen(folder) + 1);
    }
    if (is_on_folder && rw_gui_drop_on(RW_DRAG_FILE, true) == RW_DROP_DONE)
        rw_assets_move(editor, folder);
}

static const char *folder_of(rw_editor *editor, const char *path) {
    return rw_editor_format(editor, "%.*s", (int)fmax((double)(rw_path_name(path) - path - 1), 0),
                            path);
}

/* What follows the row or the tile of a file or a folder. */
static void handle_entry(rw_editor *editor, const rw_asset_entry *entry) {
    if (rw_gui_is_hovered() && editor->input.pressed[RW_GUI_RIGHT] &&
        !rw_asset_is_selected(editor, entry->path))
        rw_asset_select(editor, entry->path, false);
    if (rw_gui_is_active() && rw_gui_drag_from(RW_DRAG_FILE, rw_path_name(entry->path)))
        snprintf(editor->dragged_file, sizeof editor->dragged_file, "%s", entry->path);
    accept_drops(editor, entry->is_folder ? entry->path : folder_of(editor, entry->path),
                 entry->is_folder);
    if (rw_gui_begin_item_menu())
        show_menu(editor, entry, folder_of(editor, entry->path));
}

static void show_empty_area(rw_editor *editor, const char *name, const char *folder) {
    rw_vec2 room = rw_gui_room();
    rw_gui_surface(name, (rw_area){rw_gui_cursor(), {room.x, fmax(room.y, rw_gui_em())}});
    if (rw_gui_is_hovered() && editor->input.pressed[RW_GUI_LEFT])
        rw_assets_deselect(editor);
    accept_drops(editor, folder, false);
    if (rw_gui_begin_item_menu())
        show_menu(editor, NULL, folder);
}

/* A folder shows those within it while the open one is, or lies in, it. */
static bool is_in_tree(rw_editor *editor, const rw_asset_entry *entry) {
    return entry->is_folder && (entry->depth == 0 || rw_path_within(folder_of(editor, entry->path),
                                                                    editor->assets.folder));
}

static void show_folder_row(rw_editor *editor, const rw_gui_rows *rows, uint32_t index,
                            const rw_asset_entry *entry) {
    const char *path = entry ? entry->path : "";
    bool is_open = strcmp(path, editor->assets.folder) == 0;
    rw_gui_begin_numbered_scope(index);
    if (rw_gui_row(rows, index, rw_editor_format(editor, "%s/", path), is_open)) {
        snprintf(editor->assets.folder, sizeof editor->assets.folder, "%s", path);
        editor->assets.search[0] = '\0';
        rw_assets_deselect(editor);
    }
    rw_area area = rw_gui_item_area();
    area.corner.x += rw_gui_em() * (entry ? 0.9 * entry->depth + 1.2 : 0.3);
    rw_gui_write_within(area, RW_INK_TEXT,
                        entry ? rw_path_name(path) : rw_session_project(editor->session)->title);
    if (entry)
        handle_entry(editor, entry);
    else
        accept_drops(editor, "", true);
    if (!entry && rw_gui_begin_item_menu())
        show_menu(editor, NULL, "");
    rw_gui_end_scope();
}

static void show_tree(rw_editor *editor) {
    rw_gui_begin_child("tree", (rw_vec2){fmin(13 * rw_gui_em(), rw_gui_room().x / 3), 0});
    rw_gui_rows rows = rw_gui_begin_rows(editor->assets.entries.count + 1);
    uint32_t count = 1;
    show_folder_row(editor, &rows, 0, NULL);
    for (uint32_t i = 0; i < editor->assets.entries.count; i++) {
        if (is_in_tree(editor, &editor->assets.entries.items[i]) && count++ >= rows.first &&
            count <= rows.end)
            show_folder_row(editor, &rows, count - 1, &editor->assets.entries.items[i]);
    }
    rw_gui_end_rows(&rows, count);
    show_empty_area(editor, "Below the folders", "");
    rw_gui_end_child();
}

/* Folders come first. A search looks through the whole project. */
static shown_files find_shown(rw_editor *editor) {
    const rw_asset_browser *assets = &editor->assets;
    shown_files shown = {rw_arena_alloc(&editor->frame, assets->entries.count * sizeof(void *)), 0};
    size_t start = *assets->folder ? strlen(assets->folder) + 1 : 0;
    for (int wants_files = 0; shown.entries && wants_files < 2; wants_files++) {
        for (uint32_t i = 0; i < assets->entries.count; i++) {
            const rw_asset_entry *entry = &assets->entries.items[i];
            if (entry->is_folder != wants_files &&
                (*assets->search
                     ? rw_matches_search(rw_path_name(entry->path), assets->search)
                     : rw_path_name(entry->path) == entry->path + start &&
                           strncmp(entry->path, assets->folder, strlen(assets->folder)) == 0))
                shown.entries[shown.count++] = entry;
        }
    }
    return shown;
}

static const char *icon_of(const rw_editor *editor, const rw_asset_entry *entry, rw_ink *ink) {
    static const char *const icons[][3] = {{"collider", "mesh", "◆"},
                                           {"sprite", "texture", "▣"},
                                           {"tilemap", "map", "▦"},
                                           {"audio_source", "clip", "♪"},
                                           {"particle_emitter", "effect", "☄"},
                                           {"mesh_renderer", "material", "◐"}};
    bool is_prefab = entry->is_scene && !rw_path_within("scenes", entry->path);
    const rw_format *format = rw_format_of_file(editor->edited, entry->path);
    *ink = entry->is_folder ? RW_INK_WARNING : is_prefab ? RW_INK_PREFAB : RW_INK_DIM;
    if (entry->is_folder || entry->is_scene)
        return entry->is_folder ? "■" : is_prefab ? "◇" : "▤";
    for (size_t i = 0; format && i < RW_COUNT(icons); i++) {
        if (format == rw_format_of_property(editor->edited, icons[i][0], icons[i][1]))
            return icons[i][2];
    }
    return rw_is_code_file(editor, entry->path) ? "✎" : "○";
}

static void select_range(rw_editor *editor, const shown_files *shown, uint32_t end) {
    uint32_t index = editor->assets.anchor < shown->count ? editor->assets.anchor : end;
    rw_assets_deselect(editor);
    for (; index != end; index += index < end ? 1 : (uint32_t)-1)
        rw_asset_select(editor, shown->entries[index]->path, true);
    rw_asset_select(editor, shown->entries[end]->path, true);
}

static void show_tile(rw_editor *editor, const rw_gui_rows *cell, uint32_t row,
                      const shown_files *shown, uint32_t index) {
    const rw_asset_entry *entry = shown->entries[index];
    bool is_clicked = rw_gui_row(cell, row, entry->path, rw_asset_is_selected(editor, entry->path));
    rw_area area = rw_gui_item_area();
    rw_ink ink;
    const char *icon = icon_of(editor, entry, &ink);
    rw_gui_write_within((rw_area){{area.corner.x + 0.3 * rw_gui_em(), area.corner.y}, area.size},
                        ink, icon);
    rw_gui_write_within((rw_area){{area.corner.x + 1.6 * rw_gui_em(), area.corner.y},
                                  {area.size.x - 2 * rw_gui_em(), area.size.y}},
                        RW_INK_TEXT, rw_path_name(entry->path));
    rw_gui_tooltip(entry->path);
    if (is_clicked && editor->input.shift) {
        select_range(editor, shown, index);
    } else if (is_clicked) {
        rw_asset_select(editor, entry->path, editor->input.control);
        editor->assets.anchor = index;
    }
    if (rw_gui_is_hovered() && editor->input.double_clicked && !editor->input.control)
        rw_asset_open(editor, entry->path);
    handle_entry(editor, entry);
}

static void show_grid(rw_editor *editor) {
    shown_files shown = find_shown(editor);
    rw_gui_begin_child("grid", (rw_vec2){0, 0});
    uint32_t columns = (uint32_t)fmax(rw_gui_room().x / (13 * rw_gui_em()), 1);
    uint32_t count = (shown.count + columns - 1) / columns;
    rw_gui_rows rows = rw_gui_begin_rows(count);
    rows.width = floor(rw_gui_room().x / columns);
    for (uint32_t index = rows.first * columns; index < rows.end * columns && index < shown.count;
         index++) {
        rw_gui_rows cell = rows;
        cell.top.x += index % columns * rows.width;
        rw_gui_begin_numbered_scope(index);
        show_tile(editor, &cell, index / columns, &shown, index);
        rw_gui_end_scope();
    }
    rw_gui_end_rows(&rows, count);
    show_empty_area(editor, "Below the files",
                    rw_editor_format(editor, "%s", editor->assets.folder));
    rw_gui_end_child();
}

void rw_assets_show(rw_editor *editor) {
    rw_asset_browser *assets = &editor->assets;
    rw_gui_begin_disabled(editor->game != NULL);
    if (rw_gui_button("+ New###New", 0))
        rw_gui_open_popup("new");
    rw_gui_end_disabled();
    if (rw_gui_begin_popup("new")) {
        show_new_menu(editor, assets->folder);
        rw_gui_end_popup();
    }
    rw_gui_same_line(0);
    rw_gui_next_width(fmin(16 * rw_gui_em(), rw_gui_room().x));
    rw_gui_live_field("##Search", assets->search, sizeof assets->search, "Search the project");
    show_tree(editor);
    rw_gui_same_line(0);
    show_grid(editor);
}
