#include "authoring/session/external_changes.h"

#include "authoring/session/file_merge.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/path.h"

/* Whether the file's time differs from the last look; false at the first. */
static bool has_changed(rw_session *session, const char *path) {
    uint32_t version =
        (uint32_t)rw_file_version(&session->unsaved.disk, session->unsaved.root, path);
    uint32_t *known = rw_map_find(&session->versions, path);
    bool differs = known && *known != version;
    if (known)
        *known = version;
    else
        rw_map_keep(&session->arena, &session->versions, path, version);
    return differs;
}

static void follow_other_files(rw_session *session) {
    static const char *const settings[] = {"project.toml", "project.ron"};
    char folder[RW_PATH_SIZE];
    rw_listing schemas = {0};
    rw_arena_reset(&session->scratch);
    if (rw_path_join(session->unsaved.root, "components", folder))
        rw_folder_list(&session->unsaved.disk, &session->scratch, folder, &schemas);
    session->world_is_stale |= has_changed(session, "components");
    for (uint32_t i = 0; i < schemas.count; i++)
        session->world_is_stale |=
            rw_path_join("components", schemas.names[i], folder) && has_changed(session, folder);
    for (size_t i = 0; i < RW_COUNT(settings); i++)
        session->project_is_stale |= has_changed(session, settings[i]);
    session->prefabs_are_stale |= has_changed(session, "prefabs");
    for (uint32_t i = 0; i < session->library->prefabs.count; i++)
        session->prefabs_are_stale |=
            has_changed(session, session->library->prefabs.items[i]->path);
    if (!session->world_is_stale && !session->project_is_stale && !session->prefabs_are_stale)
        return;
    rw_engine *old = session->engine;
    session->revision++;
    session->conflict_revision++;
    /* A schema that is broken on the disk leaves the old engine, and its world, as they were. */
    if (rw_sync_update(session, true) == RW_INVALID && session->engine == old)
        session->world_is_stale = false;
}

/* Ends a command as a pull, after which the file counts as saved with `disk`, which it takes over.
 */
static rw_status end_pull(rw_session *session, rw_mark start, rw_open_file *file, rw_blob disk,
                          rw_status status) {
    bool was_modified = rw_session_is_modified(session);
    rw_pull draft = {file == session->file ? NULL : file, .written_at = session->written_at};
    if (status == RW_OK && rw_session_undo_label(session)) {
        draft.old = rw_blob_keep(&session->arena, file->saved);
        draft.new = rw_blob_keep(&session->arena, disk);
    }
    const rw_pull *pull = rw_arena_copy(&session->arena, &draft, sizeof draft);
    uint32_t steps = session->steps_done;
    status = rw_command_end(session, start, "", session->arena.failed ? RW_NO_MEMORY : status);
    if (status != RW_OK) {
        rw_free(session->allocator, disk.bytes);
        return status;
    }
    if (session->steps_done > steps)
        session->steps.items[steps].pull = pull;
    rw_unsaved_set_saved(&session->unsaved, file, disk);
    session->published = UINT64_MAX;
    session->saved_serial = was_modified ? UINT64_MAX : rw_session_serial(session);
    return RW_OK;
}

/* Whether a save or an undo could write the file. What the user has moved away is no pull. */
static bool is_followed(const rw_session *session, const rw_open_file *file) {
    for (uint32_t i = 0; i < session->steps.count && file != session->file; i++) {
        const rw_file_move *move = &session->steps.items[i].move;
        if (move->from && !file->is_unsaved &&
            rw_path_within(i < session->steps_done ? move->from : move->to, file->path))
            return false;
    }
    bool is_logged = false;
    for (uint32_t i = 0; i < session->side_log.count && !is_logged; i++)
        is_logged = session->side_log.items[i].file == file;
    return is_logged || file->is_unsaved || file == session->file;
}

/* False unless the disk has something else than it had. */
static bool read_news(rw_session *session, rw_open_file *file, rw_blob *disk) {
    uint64_t version =
        rw_file_version(&session->unsaved.disk, session->unsaved.root, file->path) | 1;
    if (file->disk_version == version || !is_followed(session, file) ||
        rw_unsaved_read_disk(&session->unsaved, file->path, disk) != RW_OK)
        return false;
    file->disk_version = version;
    bool is_new = !rw_blob_equal(*disk, file->saved) && rw_blob_hash(*disk) != file->attempt;
    if (is_new && !disk->bytes && (file->is_unsaved || file == session->file)) {
        rw_report(&session->diagnostics, RW_WARNING, (rw_location){.file = file->path},
                  "the file has been moved or deleted on the disk");
        return false;
    }
    if (!is_new)
        rw_free(session->allocator, disk->bytes);
    return is_new;
}

static rw_absorption absorb_file(rw_session *session, rw_open_file *file) {
    rw_blob disk;
    if (!read_news(session, file, &disk))
        return RW_ABSORBED_NOTHING;
    bool is_scene = file == session->file;
    bool has_edits = is_scene ? rw_session_is_modified(session) : file->is_unsaved;
    uint32_t conflicts = 0;
    rw_mark start = rw_command_begin(session);
    rw_status status = rw_session_publish(session);
    rw_file_versions job = {is_scene ? NULL : file,
                            {file->saved, has_edits ? file->now : file->saved, disk}};
    if (status == RW_OK)
        status = rw_session_take_merge(session, &job, &conflicts);
    if (status != RW_OK && !is_scene)
        rw_report(&session->diagnostics, RW_WARNING, (rw_location){.file = file->path},
                  "the file has changed on the disk, and cannot be merged with your unsaved edits");
    if (end_pull(session, start, file, disk, status) != RW_OK)
        return RW_ABSORBED_FAILURE;
    if (!has_edits)
        return RW_ABSORBED_RELOAD;
    return conflicts ? RW_ABSORBED_CONFLICTS : RW_ABSORBED_MERGE;
}

/* While another has the lock, the files may be half old and half new. The scene comes last, since
 * it may need what is new in its prefabs. */
rw_absorption rw_session_absorb(rw_session *session) {
    if (!rw_session_try_lock(session, 0))
        return RW_ABSORBED_NOTHING;
    rw_transaction_finish(&session->unsaved.disk, session->allocator, session->unsaved.root);
    follow_other_files(session);
    rw_absorption worst = RW_ABSORBED_NOTHING;
    for (uint32_t i = session->unsaved.files.count; i-- > 0;) {
        rw_absorption result = absorb_file(session, session->unsaved.files.items[i]);
        worst = result > worst ? result : worst;
    }
    rw_session_unlock(session);
    return worst;
}

const char *rw_session_missing_file(rw_session *session) {
    rw_session_publish(session);
    for (uint32_t i = 0; i < session->unsaved.files.count; i++) {
        const rw_open_file *file = session->unsaved.files.items[i];
        char full[RW_PATH_SIZE];
        if (file->is_unsaved && file->saved.bytes && file->now.bytes &&
            rw_path_join(session->unsaved.root, file->path, full) &&
            !rw_file_is(&session->unsaved.disk, full, RW_FILE_REGULAR))
            return file->path;
    }
    return NULL;
}

static rw_status keep_mine(rw_session *session, const rw_open_file *file) {
    const rw_files *disk = &session->unsaved.disk;
    const char *root = session->unsaved.root;
    const char *copy = rw_arena_format(&session->scratch, "%s/%s.mine", root, file->path);
    for (int number = 2; copy && rw_file_is(disk, copy, RW_FILE_REGULAR); number++)
        copy = rw_arena_format(&session->scratch, "%s/%s.mine%d", root, file->path, number);
    rw_status status =
        copy ? rw_file_replace(disk, copy, file->now.bytes, file->now.size) : RW_NO_MEMORY;
    if (status != RW_OK)
        return rw_refuse(session, (rw_node){0}, "cannot keep your version of '%s': %s", file->path,
                         rw_status_text(status));
    rw_report(&session->diagnostics, RW_WARNING, (rw_location){.file = copy},
              "this is your version of '%s', which stays as the disk has it", file->path);
    return RW_OK;
}

static rw_status set_file_aside(rw_session *session, rw_open_file *file, bool *has_scene_changed) {
    rw_blob disk = {0};
    rw_status status =
        file->is_unsaved ? rw_unsaved_read_disk(&session->unsaved, file->path, &disk) : RW_OK;
    bool has_changed =
        disk.bytes && !rw_blob_equal(disk, file->saved) && !rw_blob_equal(disk, file->now);
    if (!has_changed || file == session->file) {
        *has_scene_changed |= has_changed;
        rw_free(session->allocator, disk.bytes);
        return status;
    }
    rw_mark start = rw_command_begin(session);
    status = keep_mine(session, file);
    return end_pull(session, start, file, disk,
                    status == RW_OK ? rw_session_take_contents(session, file, disk) : status);
}

rw_status rw_session_set_aside(rw_session *session, bool *has_scene_changed) {
    *has_scene_changed = false;
    rw_status status = rw_session_lock(session);
    if (status != RW_OK)
        return status;
    status = rw_session_publish(session);
    for (uint32_t i = 0; i < session->unsaved.files.count && status == RW_OK; i++)
        status = set_file_aside(session, session->unsaved.files.items[i], has_scene_changed);
    rw_session_unlock(session);
    return status;
}

/* A recovery file is three blobs for each file: its path, its old contents and its new. A blob is
 * its size plus 1, or 0 for no file; and then its bytes. The hash of them all comes last. */

static void write_blob(rw_buffer *out, const char *bytes, size_t size) {
    uint64_t mark = bytes ? size + 1 : 0;
    rw_buffer_add(out, &mark, sizeof mark);
    rw_buffer_add(out, bytes, bytes ? size + 1 : 0);
}

rw_status rw_session_write_recovery(rw_session *session, rw_buffer *out) {
    rw_status status = rw_session_publish(session);
    for (uint32_t i = 0; i < session->unsaved.files.count; i++) {
        const rw_open_file *file = session->unsaved.files.items[i];
        if (!file->is_unsaved)
            continue;
        write_blob(out, file->path, strlen(file->path));
        write_blob(out, file->saved.bytes, file->saved.size);
        write_blob(out, file->now.bytes, file->now.size);
    }
    uint64_t hash = rw_hash_bytes(0, rw_buffer_text(out), out->length);
    rw_buffer_add(out, &hash, sizeof hash);
    return out->failed ? RW_NO_MEMORY : status;
}

static bool read_blob(rw_span *rest, rw_blob *blob) {
    uint64_t mark;
    if (rw_span_length(*rest) < sizeof mark)
        return false;
    memcpy(&mark, rest->start, sizeof mark);
    rest->start += sizeof mark;
    if (mark > rw_span_length(*rest) || (mark && rest->start[mark - 1]))
        return false;
    *blob = (rw_blob){mark ? (char *)rest->start : NULL, mark ? mark - 1 : 0};
    rest->start += mark;
    return true;
}

/* A side file that cannot be merged counts as changed on the disk, so that a save asks. */
static rw_status recovery_file(rw_session *session, const char *path, rw_blob old, rw_blob new) {
    uint32_t conflicts = 0;
    if (strcmp(path, session->file->path) == 0)
        return rw_session_take_merge(
            session, &(rw_file_versions){NULL, {old, new, session->file->now}}, &conflicts);
    rw_open_file *file;
    rw_status status = rw_unsaved_open(&session->unsaved, path, &file);
    if (status != RW_OK)
        return rw_refuse(session, (rw_node){0}, "cannot read '%s': %s", path,
                         rw_library_failure_text(status));
    status = rw_session_take_merge(session, &(rw_file_versions){file, {old, new, file->now}},
                                   &conflicts);
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status;
    status = rw_session_take_contents(session, file, new);
    if (status != RW_OK || !rw_blob_copy(session->allocator, old.bytes, old.size, &old))
        return RW_NO_MEMORY;
    rw_unsaved_set_saved(&session->unsaved, file, old);
    return RW_OK;
}

rw_status rw_session_recover(rw_session *session, const char *bytes, size_t size) {
    rw_mark start = rw_command_begin(session);
    uint64_t hash = 0;
    rw_span rest = {bytes, bytes + (size < sizeof hash ? 0 : size - sizeof hash)};
    if (size >= sizeof hash)
        memcpy(&hash, rest.end, sizeof hash);
    bool is_whole = hash == rw_hash_bytes(0, bytes, rw_span_length(rest));
    rw_status status = rw_session_publish(session);
    while (is_whole && status == RW_OK && rest.start < rest.end) {
        rw_blob blobs[3];
        is_whole = read_blob(&rest, &blobs[0]) && blobs[0].bytes && read_blob(&rest, &blobs[1]) &&
                   read_blob(&rest, &blobs[2]);
        status = is_whole ? recovery_file(session, blobs[0].bytes, blobs[1], blobs[2]) : status;
    }
    if (!is_whole)
        status = rw_refuse(session, (rw_node){0}, "the record of the unsaved edits is damaged");
    return rw_command_end(session, start, "Recover unsaved edits", status);
}
