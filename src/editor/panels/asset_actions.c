#include "editor/panels/asset_actions.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "editor/changes.h"
#include "editor/engines.h"
#include "editor/files/launch.h"
#include "editor/files/scene_files.h"
#include "editor/panels/asset_list.h"
#include "editor/play.h"
#include "editor/widgets/dialogs.h"
#include "rowan/extend/engine.h"

static const char script_text[] =
    "-- These show in the inspector, and the script reads them from `params`.\n"
    "defaults = { speed = 1 }\n\n"
    "function on_ready()\nend\n\n"
    "function on_update(dt)\nend\n";

void rw_asset_open(rw_editor *editor, const char *path) {
    const rw_asset_entry *entry = rw_asset_find(editor, path);
    if (entry && entry->is_folder) {
        snprintf(editor->assets.folder, sizeof editor->assets.folder, "%s", entry->path);
        editor->assets.search[0] = '\0';
    } else if (entry && entry->is_scene) {
        rw_scene_ask_to_open(editor, path);
    } else if (rw_is_code_file(editor, path)) {
        rw_launch_code_in_project(editor, path);
    } else {
        rw_launch_viewer(editor, path);
    }
}

/* `.prefab.ron` and its like count as one. */
static const char *extension_of(const char *path) {
    static const char *const compounds[] = {".prefab.ron", ".vfx.ron", ".material.toml",
                                            ".material.ron"};
    for (size_t i = 0; i < RW_COUNT(compounds); i++) {
        if (rw_ends_with(path, compounds[i]))
            return path + strlen(path) - strlen(compounds[i]);
    }
    const char *dot = strrchr(rw_path_name(path), '.');
    return dot ? dot : "";
}

/* The dialog's subject with the name that has been typed. It keeps its extension, unless the name
 * has that or another. */
static const char *renamed(rw_editor *editor, bool is_folder) {
    const rw_dialog *dialog = &editor->dialog;
    const char *extension = is_folder ? "" : extension_of(dialog->subject);
    const char *typed = extension_of(dialog->text);
    bool is_twin = (strcmp(typed, ".toml") == 0 || strcmp(typed, ".ron") == 0) &&
                   dialog->template_text && !*dialog->template_text;
    int folder_length = (int)(rw_path_name(dialog->subject) - dialog->subject);
    return rw_editor_format(editor, "%.*s%s%s", folder_length, dialog->subject, dialog->text,
                            is_twin || strcmp(typed, extension) == 0 ? "" : extension);
}

/* Asks for a name. Gives the path once that has been answered, or else NULL. */
static const char *ask_name(rw_editor *editor, bool is_folder, const char *button) {
    rw_dialog *dialog = &editor->dialog;
    bool is_entered = rw_dialog_field(editor);
    rw_gui_text(RW_INK_DIM, renamed(editor, is_folder));
    if (!rw_dialog_buttons(editor, button, NULL) && !is_entered)
        return NULL;
    if (*dialog->text && *dialog->text != '.' && !strpbrk(dialog->text, "\\#:"))
        return renamed(editor, is_folder);
    snprintf(dialog->problem, sizeof dialog->problem,
             "A name is not empty, starts with no dot, and has no \\, # or colon.");
    return NULL;
}

static void show_file(rw_editor *editor, const char *path) {
    rw_editor_follow(editor);
    snprintf(editor->assets.folder, sizeof editor->assets.folder, "%.*s",
             (int)fmax((double)(rw_path_name(path) - path - 1), 0), path);
    rw_asset_select(editor, path, false);
    editor->assets.next_listing = 0;
}

/* A failure stays in the dialog, so that another name can be tried. */
static bool concludes(rw_editor *editor, rw_status status, const char *path) {
    if (status != RW_OK) {
        memcpy(editor->dialog.problem, editor->last_fault, sizeof editor->dialog.problem);
        return false;
    }
    show_file(editor, path);
    rw_dialog_close(editor);
    return true;
}

static void show_new(rw_editor *editor) {
    rw_dialog *dialog = &editor->dialog;
    const char *path = ask_name(editor, !dialog->template_text, "Create");
    if (!path ||
        !concludes(editor, rw_edit_create_file(editor->session, path, dialog->template_text), path))
        return;
    snprintf(dialog->text, sizeof dialog->text, "%s", path);
    editor->pending = dialog->then;
    if (dialog->template_text && !*dialog->template_text)
        rw_scene_ask_to_open(editor, path);
}

static void ask_about(rw_editor *editor, const char *title, void (*show)(rw_editor *editor),
                      const char *path, bool is_folder) {
    rw_dialog_open(editor, title, show);
    const char *name = rw_path_name(path);
    snprintf(editor->dialog.subject, sizeof editor->dialog.subject, "%s", path);
    snprintf(editor->dialog.text, sizeof editor->dialog.text, "%.*s",
             (int)(strlen(name) - (is_folder ? 0 : strlen(extension_of(path)))), name);
}

void rw_assets_ask_new(rw_editor *editor, const char *folder, const char *name, const char *text) {
    rw_play_stop(editor);
    ask_about(editor, text ? "New File" : "New Folder", show_new,
              rw_editor_format(editor, "%s%s%s", folder, *folder ? "/" : "", name), !text);
    editor->dialog.template_text = text;
}

void rw_assets_ask_new_script(rw_editor *editor, const char *folder) {
    rw_assets_ask_new(editor, folder, "script.lua", script_text);
}

static void show_rename(rw_editor *editor) {
    const rw_asset_entry *entry = rw_asset_find(editor, editor->dialog.subject);
    rw_gui_text(RW_INK_DIM, rw_session_is_modified(editor->session)
                                ? "References are rewritten, and the scene is saved with them."
                                : "Every reference to it is rewritten.");
    const char *path = ask_name(editor, entry && entry->is_folder, "Rename");
    if (path)
        concludes(editor,
                  strcmp(path, editor->dialog.subject) == 0
                      ? RW_OK
                      : rw_edit_move_file(editor->session, editor->dialog.subject, path),
                  path);
}

void rw_assets_ask_rename(rw_editor *editor) {
    const rw_asset_entry *entry =
        editor->assets.selected.count
            ? rw_asset_find(editor,
                            editor->assets.selected.items[editor->assets.selected.count - 1])
            : NULL;
    if (entry && rw_play_allows(editor, "Renaming a file"))
        ask_about(editor, "Rename", show_rename, entry->path, entry->is_folder);
}

static bool is_doomed(const rw_editor *editor, const char *path) {
    bool is_within = false;
    for (uint32_t i = 0; i < editor->assets.selected.count && !is_within; i++)
        is_within = rw_path_within(editor->assets.selected.items[i], path) != NULL;
    return is_within;
}

/* Moves each that is selected into the folder, or with none into the trash: all as one step, or
 * none. */
static void move_selected(rw_editor *editor, const char *folder) {
    const rw_asset_browser *assets = &editor->assets;
    rw_status status = RW_OK;
    rw_begin_gesture(editor, folder ? "Move files" : "Delete files");
    for (uint32_t i = 0; i < assets->selected.count && status == RW_OK; i++) {
        const char *path = assets->selected.items[i];
        char other[RW_PATH_SIZE];
        snprintf(other, sizeof other, "%s", path);
        if (rw_path_to_parent(other) && is_doomed(editor, other))
            continue;
        if (!folder)
            status = rw_edit_trash_file(editor->session, path);
        else if (rw_path_join(folder, rw_path_name(path), other) && strcmp(other, path) != 0)
            status = rw_edit_move_file(editor->session, path, other);
    }
    if (status != RW_OK)
        rw_session_cancel_group(editor->session);
    rw_end_gesture(editor);
    rw_editor_follow(editor);
    rw_assets_refresh(rw_engine_assets(editor->edited));
    editor->assets.next_listing = 0;
}

static void show_delete(rw_editor *editor) {
    uint32_t count = 0;
    rw_gui_text(RW_INK_DIM, "These go to .rowan/trash, and Undo brings them back:");
    rw_gui_begin_child("files", (rw_vec2){26 * rw_gui_em(), 9 * rw_gui_em()});
    for (uint32_t i = 0; i < editor->assets.entries.count; i++) {
        const rw_asset_entry *entry = &editor->assets.entries.items[i];
        if (!is_doomed(editor, entry->path))
            continue;
        count += !entry->is_folder;
        rw_gui_paragraph(RW_INK_TEXT,
                         rw_editor_format(editor, "%s%s", entry->path, entry->is_folder ? "/" : ""),
                         0);
        rw_gui_name_item(entry->path);
    }
    rw_gui_end_child();
    if (rw_dialog_buttons(editor,
                          count ? rw_editor_format(editor, "Delete %u file%s###Delete", count,
                                                   count == 1 ? "" : "s")
                                : "Delete",
                          NULL)) {
        move_selected(editor, NULL);
        rw_dialog_close(editor);
    }
}

void rw_assets_ask_delete(rw_editor *editor) {
    if (rw_play_allows(editor, "Deleting a file"))
        rw_dialog_open(editor, "Delete", show_delete);
}

void rw_assets_move(rw_editor *editor, const char *folder) {
    if (!rw_asset_is_selected(editor, editor->dragged_file))
        rw_asset_select(editor, editor->dragged_file, false);
    if (rw_play_allows(editor, "Moving a file"))
        move_selected(editor, folder);
}
