#include "editor/files/exporting.h"

#include "authoring/export/export.h"
#include "authoring/export/targets.h"
#include "core/base/path.h"
#include "editor/engines.h"
#include "editor/files/scene_files.h"
#include "editor/presenting.h"
#include "editor/widgets/dialogs.h"
#include "platform/folders.h"

static const char *full_path(rw_editor *editor, const char *typed) {
    char home[RW_PATH_SIZE];
    if (strncmp(typed, "~/", 2) == 0 && rw_home_folder(home))
        return rw_editor_format(editor, "%s%s", home, typed + 1);
    return rw_path_is_absolute(typed)
               ? rw_editor_format(editor, "%s", typed)
               : rw_editor_format(editor, "%s/%s", rw_editor_root(editor), typed);
}

static void export_game(rw_editor *editor) {
    /* A save may ask a question of its own, which takes over the dialog's text. */
    const char *folder = full_path(editor, editor->dialog.text);
    if (rw_session_is_modified(editor->session) && !rw_scene_save(editor)) {
        rw_editor_say(editor, RW_INK_ERROR, "Nothing was exported, since the scene is not saved.");
        return;
    }
    rw_export_options options = {rw_scene_engine_options(editor), rw_editor_show_progress,
                                 .user = editor, .target = editor->export_target};
    if (*folder && rw_export(rw_editor_root(editor), folder, &options)) {
        rw_editor_say(editor, RW_INK_TEXT, "Exported to %s", folder);
    } else {
        rw_editor_say(editor, RW_INK_ERROR, "The export has failed; see the console.");
        editor->tab = RW_TAB_CONSOLE;
    }
}

static void show_export(rw_editor *editor) {
    rw_dialog *dialog = &editor->dialog;
    bool is_modified = rw_session_is_modified(editor->session);
    rw_gui_paragraph(RW_INK_DIM,
                     "A new folder or an earlier export, from the project's root. The game in it "
                     "plays without Rowan.",
                     26 * rw_gui_em());
    bool is_entered = rw_dialog_field(editor);
    rw_gui_text(RW_INK_DIM, "For");
    for (rw_target target = 0; target < RW_TARGET_COUNT; target++) {
        if (!rw_can_export_for(target))
            continue;
        rw_gui_same_line(0);
        if (rw_gui_toggle(rw_targets[target].name, target == editor->export_target))
            editor->export_target = target;
    }
    if (is_modified)
        rw_gui_text(RW_INK_WARNING, "Your unsaved changes will be saved first.");
    if (!rw_dialog_buttons(editor, is_modified ? "Save and export" : "Export", NULL) && !is_entered)
        return;
    if (!*dialog->text) {
        snprintf(dialog->problem, sizeof dialog->problem, "Name a folder.");
        return;
    }
    rw_dialog_close(editor);
    editor->pending = export_game;
}

void rw_ask_to_export(rw_editor *editor) {
    rw_dialog_open(editor, "Export Game", show_export);
    if (!rw_can_export_for(editor->export_target))
        editor->export_target = RW_OWN_TARGET;
    snprintf(editor->dialog.text, sizeof editor->dialog.text, "dist");
}
