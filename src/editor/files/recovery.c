#include "editor/files/recovery.h"

#include "authoring/session/external_changes.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "editor/engines.h"
#include "editor/widgets/dialogs.h"
#include "platform/folders.h"

static const rw_files *disk_of(const rw_editor *editor) {
    return &editor->options.engine.world.files;
}

static bool find_folder(char folder[RW_PATH_SIZE]) {
    return rw_user_file(RW_USER_STATE, "unsaved", folder);
}

static const char *prefix_of_scene(rw_editor *editor) {
    char real[RW_PATH_SIZE] = "";
    disk_of(editor)->resolve(disk_of(editor)->user, rw_editor_root(editor), real);
    const char *path = rw_editor_format(editor, "%s/%s", real, rw_session_path(editor->session));
    return rw_editor_format(editor, "%016llx-",
                            (unsigned long long)rw_hash_bytes(0, path, strlen(path)));
}

static const char *lock_file_of(rw_editor *editor, const char *path) {
    return rw_editor_format(editor, "%s.lock", path);
}

static void remove_record(rw_editor *editor, const char *path) {
    disk_of(editor)->remove(disk_of(editor)->user, path);
    disk_of(editor)->remove(disk_of(editor)->user, lock_file_of(editor, path));
}

void rw_recovery_drop(rw_editor *editor) {
    if (editor->recovery_file[0])
        remove_record(editor, editor->recovery_file);
    rw_lock_release(&editor->recovery_lock);
    editor->recovery_file[0] = '\0';
}

/* The lock comes before the record, so that no other editor finds that without an owner. */
static rw_status claim(rw_editor *editor, const char *path) {
    snprintf(editor->recovery_file, sizeof editor->recovery_file, "%s", path);
    rw_status status = rw_file_replace(disk_of(editor), lock_file_of(editor, path), "", 0);
    if (status == RW_OK && !rw_lock_take(&editor->recovery_lock, lock_file_of(editor, path), 1))
        status = RW_EXISTS;
    if (status != RW_OK)
        editor->recovery_file[0] = '\0';
    return status;
}

void rw_recovery_write(rw_editor *editor) {
    char folder[RW_PATH_SIZE];
    if (editor->recovery_revision == rw_session_revision(editor->session) || !editor->window ||
        !find_folder(folder))
        return;
    editor->recovery_revision = rw_session_revision(editor->session);
    const char *path = rw_editor_format(editor, "%s/%s%016llx", folder, prefix_of_scene(editor),
                                        (unsigned long long)editor->options.engine.seed);
    if (!rw_session_is_modified(editor->session) || strcmp(path, editor->recovery_file) != 0)
        rw_recovery_drop(editor);
    if (!rw_session_is_modified(editor->session))
        return;
    rw_buffer bytes = {.allocator = editor->allocator};
    rw_status status = editor->recovery_file[0] ? RW_OK : claim(editor, path);
    status = status == RW_OK ? rw_session_write_recovery(editor->session, &bytes) : status;
    status = status == RW_OK ? rw_file_replace(disk_of(editor), path, bytes.bytes, bytes.length)
                             : status;
    if (status != RW_OK)
        rw_editor_say(editor, RW_INK_WARNING,
                      "Unsaved edits cannot be kept against a crash in %s: %s", folder,
                      rw_status_text(status));
    rw_buffer_free(&bytes);
}

/* It takes a fiftieth of the time at most, however large the scene. */
void rw_recovery_keep(rw_editor *editor) {
    if (editor->now < editor->next_recovery ||
        editor->recovery_revision == rw_session_revision(editor->session))
        return;
    double start = rw_editor_clock(editor);
    rw_recovery_write(editor);
    editor->next_recovery = start + fmin(fmax(0.5, 50 * (rw_editor_clock(editor) - start)), 20);
}

/* The old record goes only once the edits are in this editor's own. */
static void recover(rw_editor *editor) {
    const char *path = rw_editor_format(editor, "%s", editor->dialog.subject);
    char *bytes = NULL;
    size_t size;
    if (rw_file_read(disk_of(editor), editor->allocator, path, &bytes, &size) == RW_OK &&
        rw_session_recover(editor->session, bytes, size) == RW_OK) {
        rw_editor_follow(editor);
        rw_recovery_write(editor);
        if (!rw_session_is_modified(editor->session) ||
            rw_file_is(disk_of(editor), editor->recovery_file, RW_FILE_REGULAR))
            remove_record(editor, path);
        rw_editor_say(editor, RW_INK_TEXT, "The edits are back, and not yet saved.");
    }
    rw_free(editor->allocator, bytes);
}

static void show_offer(rw_editor *editor) {
    rw_gui_paragraph(
        RW_INK_TEXT,
        rw_editor_format(editor,
                         "The editor ended with unsaved edits to %s. They can be put back, merged "
                         "with whatever the file has become since.",
                         rw_session_path(editor->session)),
        28 * rw_gui_em());
    int chosen = rw_dialog_buttons(editor, "Recover", "Discard");
    if (chosen)
        rw_dialog_close(editor);
    if (chosen == 1)
        editor->pending = recover;
    if (chosen == 2)
        remove_record(editor, editor->dialog.subject);
}

static bool has_no_owner(rw_editor *editor, const char *path) {
    rw_lock lock;
    bool is_free = rw_lock_take(&lock, lock_file_of(editor, path), 0);
    rw_lock_release(&lock);
    return is_free;
}

void rw_recovery_offer(rw_editor *editor) {
    char folder[RW_PATH_SIZE];
    rw_listing listing = {0};
    const char *prefix = prefix_of_scene(editor);
    if (find_folder(folder))
        rw_folder_list(disk_of(editor), &editor->frame, folder, &listing);
    for (uint32_t i = 0; i < listing.count; i++) {
        if (strncmp(listing.names[i], prefix, strlen(prefix)) != 0 ||
            strchr(listing.names[i], '.') ||
            !has_no_owner(editor, rw_editor_format(editor, "%s/%s", folder, listing.names[i])))
            continue;
        rw_dialog_open(editor, "Unsaved Edits", show_offer);
        rw_path_join(folder, listing.names[i], editor->dialog.subject);
    }
}
