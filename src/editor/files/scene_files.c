#include "editor/files/scene_files.h"

#include "authoring/session/external_changes.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "editor/changes.h"
#include "editor/engines.h"
#include "editor/files/launch.h"
#include "editor/files/recovery.h"
#include "editor/node_actions.h"
#include "editor/panels/asset_list.h"
#include "editor/play.h"
#include "editor/presenting.h"
#include "editor/viewport/brush.h"
#include "editor/viewport/camera.h"
#include "editor/widgets/dialogs.h"
#include "engine/project/project_root.h"
#include "engine/project/trust.h"
#include "modules/render/gl/renderer.h"
#include "rowan/extend/engine.h"

/* A command can bring this about halfway through a panel, which must still find a world. */
static void before_engine_ends(void *user, rw_engine *engine, rw_engine *next) {
    rw_editor *editor = user;
    if (engine != editor->edited)
        return;
    if (editor->window)
        rw_render_release(engine);
    rw_brush_drop(editor);
    editor->edited = NULL;
    editor->engine = NULL;
    if (next)
        rw_editor_adopt(editor, next);
}

void rw_scene_close(rw_editor *editor) {
    rw_play_stop(editor);
    rw_recovery_drop(editor);
    rw_session_close(editor->session);
    editor->session = NULL;
    editor->is_in_gesture = false;
    editor->selection.refs.count = 0;
    editor->survey.signature = 0;
    editor->conflicts.first = NULL;
    editor->conflicts.is_read = false;
}

/* A project that has no scene yet gets an empty one. */
static void give_first_scene(rw_editor *editor, const char *path) {
    rw_engine_options options = editor->options.engine;
    options.world.reporter = (rw_reporter){0};
    rw_project_root root;
    rw_engine *engine = NULL;
    if (rw_find_project_root(&options.world.files, path, &root) != RW_OK || !root.file ||
        *root.scene || rw_engine_create(path, &options, &engine) != RW_OK)
        return;
    const rw_project *project = rw_engine_project(engine);
    const char *first = rw_editor_format(editor, "%s/scenes/main.toml", project->root);
    rw_lock lock = {0};
    if (!project->scene && !project->scene_origin.file && rw_lock_take(&lock, project->root, 5) &&
        !rw_file_is(&options.world.files, first, RW_FILE_REGULAR))
        rw_file_replace(&options.world.files, first, "", 0);
    rw_lock_release(&lock);
    rw_engine_destroy(engine);
}

static void trust_and_reopen(rw_editor *editor) {
    rw_status status =
        rw_project_set_trusted(&editor->options.engine.world.files, rw_editor_root(editor), true);
    if (status == RW_OK)
        rw_scene_ask_to_open(editor, rw_session_path(editor->session));
    else
        rw_editor_say(editor, RW_INK_ERROR, "The project's trust cannot be kept: %s",
                      rw_status_text(status));
}

static void show_trust(rw_editor *editor) {
    rw_gui_paragraph(RW_INK_TEXT,
                     "This project has native plugins, which can do anything that you can. "
                     "Without them it still opens, and their data is kept.",
                     28 * rw_gui_em());
    int chosen = rw_dialog_buttons(editor, "Trust this project", "Open without them");
    if (chosen)
        rw_dialog_close(editor);
    if (!editor->dialog.show)
        editor->pending = chosen == 1 ? trust_and_reopen : rw_recovery_offer;
}

static void ask_first_questions(rw_editor *editor) {
    if (!editor->has_asked_for_trust &&
        rw_project_wants_trust(&editor->options.engine.world.files, rw_editor_root(editor)))
        rw_dialog_open(editor, "Native Plugins", show_trust);
    else
        rw_recovery_offer(editor);
    editor->has_asked_for_trust = true;
}

rw_status rw_scene_open(rw_editor *editor, const char *path) {
    rw_session_options options = {rw_scene_engine_options(editor), before_engine_ends,
                                  rw_editor_show_progress, .user = editor};
    rw_session *session;
    give_first_scene(editor, path);
    rw_editor_show_progress(editor, "Reading the scene", 0);
    rw_status status = rw_session_open(path, &options, &session);
    if (status != RW_OK)
        return status;
    rw_scene_close(editor);
    editor->session = session;
    editor->recovery_revision = 0;
    editor->hierarchy.search[0] = '\0';
    editor->assets.next_listing = 0;
    rw_editor_follow(editor);
    rw_camera_start(editor);
    if (rw_session_is_imported(session))
        rw_editor_say(editor, RW_INK_WARNING,
                      "This scene is in another engine's dialect. Save As makes a native one.");
    if (editor->window)
        ask_first_questions(editor);
    return RW_OK;
}

static void open_wanted(rw_editor *editor) {
    if (rw_scene_open(editor, rw_editor_format(editor, "%s/%s", rw_editor_root(editor),
                                               editor->wanted_scene)) != RW_OK)
        editor->tab = RW_TAB_CONSOLE;
}

static bool save_scene_beside_theirs(rw_editor *editor) {
    const char *path = rw_session_path(editor->session);
    const char *name = rw_path_name(path);
    char stem[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    const char *folder = rw_editor_format(editor, "%.*s", (int)(name - path) - (name > path), path);
    snprintf(editor->wanted_scene, sizeof editor->wanted_scene, "%s",
             rw_free_path(editor, folder, rw_editor_format(editor, "%s-mine", stem),
                          name + strlen(stem)));
    if (rw_session_save_as(editor->session, editor->wanted_scene) != RW_OK)
        return false;
    open_wanted(editor);
    rw_editor_say(editor, RW_INK_WARNING, "Your version is saved as %s", editor->wanted_scene);
    return true;
}

static void save_beside_theirs(rw_editor *editor) {
    void (*then)(rw_editor *) = editor->dialog.then;
    bool has_scene_changed;
    if (rw_session_set_aside(editor->session, &has_scene_changed) == RW_OK &&
        (has_scene_changed ? save_scene_beside_theirs(editor) : rw_scene_save(editor)))
        editor->pending = then;
}

static void show_changed_on_disk(rw_editor *editor) {
    rw_gui_paragraph(
        RW_INK_TEXT,
        "A file that you have changed has also changed on the disk, and the two could not be "
        "merged. Rowan can leave it as the disk has it, and save yours beside it, with \"mine\" in "
        "its name.",
        28 * rw_gui_em());
    if (rw_dialog_buttons(editor, "Save, and keep both", NULL)) {
        rw_dialog_close(editor);
        editor->pending = save_beside_theirs;
    }
}

static void absorb(rw_editor *editor) {
    static const char *const messages[] = {
        [RW_ABSORBED_RELOAD] = "A file has changed on the disk, and has been reloaded.",
        [RW_ABSORBED_MERGE] =
            "A file has changed on the disk, and your edits have been merged with that.",
        [RW_ABSORBED_CONFLICTS] =
            "A file has changed on the disk, and that conflicts with your edits.",
        [RW_ABSORBED_FAILURE] =
            "A file has changed on the disk, but cannot be merged; see the console.",
    };
    rw_absorption result = rw_session_absorb(editor->session);
    if (result != RW_ABSORBED_NOTHING)
        rw_editor_say(editor, result <= RW_ABSORBED_MERGE ? RW_INK_TEXT : RW_INK_WARNING, "%s",
                      messages[result]);
    rw_editor_follow(editor);
}

static bool write_files(rw_editor *editor, void (*then)(rw_editor *editor)) {
    if (rw_session_lock(editor->session) != RW_OK)
        return false;
    absorb(editor);
    rw_status status = rw_session_save(editor->session);
    rw_session_unlock(editor->session);
    if (status == RW_OK) {
        rw_recovery_drop(editor);
        bool has_fault = editor->last_fault[0] && editor->frames_at_fault == editor->frames;
        rw_editor_say(editor, has_fault ? RW_INK_WARNING : RW_INK_TEXT, "Saved %s%s%s",
                      rw_session_path(editor->session), has_fault ? "; " : "",
                      has_fault ? editor->last_fault : "");
    } else if (status == RW_EXISTS) {
        rw_dialog_open(editor, "Changed on Disk", show_changed_on_disk);
        editor->dialog.then = then;
    } else if (status == RW_DENIED && rw_session_is_imported(editor->session)) {
        rw_scene_ask_new_name(editor);
    }
    return status == RW_OK;
}

static void write_then_go_on(rw_editor *editor) {
    void (*then)(rw_editor *) = editor->dialog.then;
    if (write_files(editor, then))
        editor->pending = then;
}

static void show_instance_warnings(rw_editor *editor) {
    rw_gui_text(RW_INK_TEXT, "Other files have instances of this one. Saving does this to them:");
    rw_gui_begin_child("warnings", (rw_vec2){38 * rw_gui_em(), 14 * rw_gui_em()});
    rw_gui_paragraph(RW_INK_WARNING, rw_buffer_text(&editor->instance_warnings), 0);
    rw_gui_end_child();
    if (rw_dialog_buttons(editor, "Save", NULL)) {
        rw_dialog_close(editor);
        editor->pending = write_then_go_on;
    }
}

static void keep_instance_warning(void *user, const rw_diagnostic *warning) {
    rw_editor *editor = user;
    const char *inside = rw_path_within(rw_editor_root(editor), warning->file);
    rw_buffer_format(&editor->instance_warnings, "%s:%u: %s\n", inside ? inside : warning->file,
                     warning->line, warning->message);
}

static bool review_and_write(rw_editor *editor, void (*then)(rw_editor *editor)) {
    rw_buffer_clear(&editor->instance_warnings);
    rw_session_review_instances(editor->session, (rw_reporter){keep_instance_warning, editor});
    if (editor->instance_warnings.length == 0)
        return write_files(editor, then);
    rw_dialog_open(editor, "Instances", show_instance_warnings);
    editor->dialog.then = then;
    return false;
}

static void review_then_go_on(rw_editor *editor) {
    void (*then)(rw_editor *) = editor->dialog.then;
    if (review_and_write(editor, then))
        editor->pending = then;
}

static void show_missing(rw_editor *editor) {
    rw_gui_paragraph(RW_INK_TEXT,
                     rw_editor_format(editor,
                                      "Another program has moved or deleted %s. Saving makes it "
                                      "again, and a file that was moved will lack your changes.",
                                      editor->dialog.text),
                     28 * rw_gui_em());
    if (rw_dialog_buttons(editor, "Make it again", NULL)) {
        rw_dialog_close(editor);
        editor->pending = review_then_go_on;
    }
}

static bool save_and_then(rw_editor *editor, void (*then)(rw_editor *editor)) {
    if (!rw_play_allows(editor, "Saving"))
        return false;
    const char *missing = rw_session_missing_file(editor->session);
    if (!missing)
        return review_and_write(editor, then);
    rw_dialog_open(editor, "Missing File", show_missing);
    snprintf(editor->dialog.text, sizeof editor->dialog.text, "%s", missing);
    editor->dialog.then = then;
    return false;
}

bool rw_scene_save(rw_editor *editor) {
    return save_and_then(editor, NULL);
}

static void save_then_go_on(rw_editor *editor) {
    void (*then)(rw_editor *) = editor->dialog.then;
    if (save_and_then(editor, then))
        editor->pending = then;
}

static void show_unsaved(rw_editor *editor) {
    rw_gui_text(RW_INK_TEXT, rw_editor_format(editor, "Save the changes to %s?",
                                              rw_session_path(editor->session)));
    int chosen = rw_dialog_buttons(editor, "Save", "Discard");
    if (chosen) {
        rw_dialog_close(editor);
        editor->pending = chosen == 1 ? save_then_go_on : editor->dialog.then;
    }
}

/* Play stops first, so that the question is about the scene that is being edited. */
static void when_nothing_is_lost(rw_editor *editor, void (*then)(rw_editor *editor)) {
    rw_play_stop(editor);
    if (!rw_session_is_modified(editor->session)) {
        editor->pending = then;
        return;
    }
    rw_dialog_open(editor, "Unsaved Changes", show_unsaved);
    editor->dialog.then = then;
}

static void quit(rw_editor *editor) {
    editor->is_quitting = true;
}

void rw_scene_ask_to_quit(rw_editor *editor) {
    when_nothing_is_lost(editor, quit);
}

static void ask_to_open_wanted(rw_editor *editor) {
    when_nothing_is_lost(editor, open_wanted);
}

void rw_scene_ask_to_open(rw_editor *editor, const char *path) {
    snprintf(editor->wanted_scene, sizeof editor->wanted_scene, "%s", path);
    editor->pending = ask_to_open_wanted;
}

static void show_scenes(rw_editor *editor) {
    const char *chosen = NULL;
    bool takes_first = rw_dialog_field(editor);
    rw_gui_begin_child("scenes", (rw_vec2){26 * rw_gui_em(), 14 * rw_gui_em()});
    for (uint32_t i = 0; i < editor->assets.entries.count; i++) {
        const rw_asset_entry *entry = &editor->assets.entries.items[i];
        if (entry->is_scene && rw_matches_search(entry->path, editor->dialog.text) &&
            (rw_gui_choice(entry->path, false) || takes_first) && !chosen)
            chosen = entry->path;
    }
    rw_gui_end_child();
    rw_dialog_buttons(editor, NULL, NULL);
    if (chosen) {
        rw_dialog_close(editor);
        rw_scene_ask_to_open(editor, chosen);
    }
}

void rw_scene_ask_which(rw_editor *editor) {
    rw_dialog_open(editor, "Open Scene", show_scenes);
}

static void save_as_wanted(rw_editor *editor) {
    if (rw_session_save_as(editor->session, editor->wanted_scene) == RW_OK)
        open_wanted(editor);
}

static void show_save_as(rw_editor *editor) {
    rw_dialog *dialog = &editor->dialog;
    rw_gui_text(RW_INK_DIM, "A .toml or .ron file, from the project's root");
    bool is_entered = rw_dialog_field(editor);
    if (!rw_dialog_buttons(editor, "Save", NULL) && !is_entered)
        return;
    const char *full = rw_editor_format(editor, "%s/%s", rw_editor_root(editor), dialog->text);
    if (!rw_ends_with(dialog->text, ".toml") && !rw_ends_with(dialog->text, ".ron")) {
        snprintf(dialog->problem, sizeof dialog->problem, "The name must end in .toml or .ron.");
    } else if (rw_file_is(&editor->options.engine.world.files, full, RW_FILE_REGULAR)) {
        snprintf(dialog->problem, sizeof dialog->problem, "There is already such a file.");
    } else {
        memcpy(editor->wanted_scene, dialog->text, sizeof editor->wanted_scene);
        editor->pending = save_as_wanted;
        rw_dialog_close(editor);
    }
}

void rw_scene_ask_new_name(rw_editor *editor) {
    if (!rw_play_allows(editor, "Saving"))
        return;
    rw_dialog_open(editor, "Save As", show_save_as);
    snprintf(editor->dialog.text, sizeof editor->dialog.text, "%s",
             rw_session_path(editor->session));
}

/* Nothing changes under a game, a drag or a question. */
void rw_scene_watch(rw_editor *editor) {
    bool is_calm = !editor->game && !editor->is_in_gesture && !editor->input.down[RW_GUI_LEFT] &&
                   !editor->dialog.show;
    if (is_calm)
        rw_assets_collect(rw_engine_assets(editor->edited));
    if (is_calm && rw_assets_poll(rw_engine_assets(editor->edited)))
        editor->viewport.drawn_signature = 0;
    if (is_calm && editor->now >= editor->next_look) {
        editor->next_look = editor->now + 0.25;
        absorb(editor);
        rw_launch_reap(editor);
    }
    if (is_calm)
        rw_recovery_keep(editor);
    if (editor->now >= editor->assets.next_listing && !rw_gui_is_dragging())
        rw_assets_list(editor);
}
