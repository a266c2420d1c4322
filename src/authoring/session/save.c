/* A session's files, onto the disk or into a game. */
#include "authoring/commands/instances.h"
#include "authoring/document/convert.h"
#include "core/base/path.h"
#include "core/base/transaction.h"

rw_status rw_session_set_contents(rw_session *session, rw_open_file *file, const rw_buffer *bytes) {
    rw_blob blob;
    if (bytes->failed ||
        !rw_blob_copy(session->allocator, rw_buffer_text(bytes), bytes->length, &blob))
        return RW_NO_MEMORY;
    rw_unsaved_swap(&session->unsaved, file, &blob);
    rw_free(session->allocator, blob.bytes);
    return RW_OK;
}

rw_status rw_session_publish(rw_session *session) {
    if (session->published == session->revision || *session->file->path == '\0')
        return RW_OK;
    rw_buffer bytes = {.allocator = session->allocator};
    rw_document_encode(&session->document, &bytes);
    rw_status status = rw_session_set_contents(session, session->file, &bytes);
    rw_buffer_free(&bytes);
    if (status == RW_OK)
        session->published = session->revision;
    return status;
}

rw_status rw_session_play(rw_session *session, const rw_engine_options *options,
                          rw_engine **engine) {
    rw_status status = rw_session_publish(session);
    return status == RW_OK ? rw_session_make_engine(session, options, engine) : status;
}

static rw_status report_failure(rw_session *session, const char *path, const char *reason,
                                rw_status status) {
    char full[RW_PATH_SIZE];
    rw_location at = {.file = rw_path_join(session->unsaved.root, path, full) ? full : path};
    rw_report(&session->diagnostics, RW_ERROR, at, "cannot save: %s", reason);
    return status;
}

bool rw_session_try_lock(rw_session *session, double seconds) {
    bool is_locked = session->lock_depth > 0 || session->options.is_under_lock ||
                     rw_lock_take(&session->lock, session->unsaved.root, seconds);
    session->lock_depth += is_locked;
    return is_locked;
}

void rw_session_unlock(rw_session *session) {
    if (--session->lock_depth == 0)
        rw_lock_release(&session->lock);
}

/* The last holder may have ended halfway through a save, which counts as made. */
rw_status rw_session_lock(rw_session *session) {
    static const double patience = 5;
    const rw_unsaved_files *unsaved = &session->unsaved;
    if (!rw_session_try_lock(session, patience))
        return report_failure(
            session, session->file->path,
            "another program is changing the project; try again when it has finished", RW_IO);
    rw_status status =
        session->lock_depth == 1
            ? rw_transaction_finish(&unsaved->disk, session->allocator, unsaved->root)
            : RW_OK;
    if (status == RW_OK)
        return RW_OK;
    rw_session_unlock(session);
    return rw_transaction_report(&session->diagnostics, unsaved->root, status);
}

static rw_status check_disk(rw_session *session, const rw_open_file *file) {
    rw_blob disk;
    rw_status status = rw_unsaved_read_disk(&session->unsaved, file->path, &disk);
    if (status != RW_OK)
        return report_failure(session, file->path, rw_library_failure_text(status), status);
    bool is_ours = !disk.bytes || rw_blob_equal(disk, file->saved) ||
                   rw_blob_equal(disk, file->now) || rw_blob_hash(disk) == file->attempt;
    rw_free(session->allocator, disk.bytes);
    return is_ours
               ? RW_OK
               : report_failure(session, file->path,
                                "the file has changed on the disk since it was read", RW_EXISTS);
}

/* The files that a save writes, and the copies that they will then be compared with. */
typedef struct saving {
    rw_session *session;
    RW_ARRAY(rw_file_change) changes;
    RW_ARRAY(rw_side_change) files;
} saving;

static rw_status plan_file(saving *save, rw_open_file *file) {
    const rw_allocator *allocator = save->session->allocator;
    rw_file_change change = {file->now.bytes ? RW_FILE_WRITE : RW_FILE_REMOVE, file->path, NULL,
                             file->now.bytes, file->now.size};
    rw_status status = check_disk(save->session, file);
    if (status != RW_OK)
        return status;
    bool planned = rw_array_push(allocator, &save->changes, change) &&
                   rw_array_push(allocator, &save->files, (rw_side_change){file, {0}}) &&
                   rw_blob_copy(allocator, file->now.bytes, file->now.size,
                                &save->files.items[save->files.count - 1].other);
    return planned ? RW_OK
                   : report_failure(save->session, file->path, "out of memory", RW_NO_MEMORY);
}

/* Writes the unsaved files but for one, and then makes a move. Each may be NULL. */
static rw_status write_files(rw_session *session, const rw_open_file *spared,
                             const rw_file_change *move) {
    rw_unsaved_files *unsaved = &session->unsaved;
    saving save = {.session = session};
    rw_status status = RW_OK;
    for (uint32_t i = 0; i < unsaved->files.count && status == RW_OK; i++) {
        if (unsaved->files.items[i]->is_unsaved && unsaved->files.items[i] != spared)
            status = plan_file(&save, unsaved->files.items[i]);
    }
    if (status == RW_OK && move && !rw_array_push(session->allocator, &save.changes, *move))
        status = report_failure(session, move->path, "out of memory", RW_NO_MEMORY);
    bool was_planned = status == RW_OK;
    if (was_planned)
        status = rw_transaction_run(&unsaved->disk, session->allocator, unsaved->root,
                                    save.changes.items, save.changes.count);
    if (was_planned && status != RW_OK)
        report_failure(session, save.changes.count ? save.changes.items[0].path : RW_JOURNAL,
                       rw_status_text(status), status);
    for (uint32_t i = 0; i < save.files.count; i++) {
        rw_side_change *file = &save.files.items[i];
        if (status == RW_OK) {
            rw_unsaved_set_saved(unsaved, file->file, file->other);
            continue;
        }
        file->file->attempt = was_planned ? rw_blob_hash(file->file->now) : file->file->attempt;
        rw_free(session->allocator, file->other.bytes);
    }
    rw_array_free(session->allocator, &save.changes);
    rw_array_free(session->allocator, &save.files);
    return status;
}

static bool has_edits_of_its_own(const rw_session *session) {
    return session->steps_done > 0 && session->steps.items[session->steps_done - 1].end.pieces > 0;
}

rw_status rw_session_write(rw_session *session, const rw_file_change *move, bool saves) {
    if (!saves) {
        rw_status status = rw_transaction_run(&session->unsaved.disk, session->allocator,
                                              session->unsaved.root, move, 1);
        return status == RW_OK
                   ? RW_OK
                   : report_failure(session, move->path, rw_status_text(status), status);
    }
    bool is_imported = session->document.is_imported;
    if (is_imported && has_edits_of_its_own(session))
        return report_failure(session, session->file->path,
                              "Rowan does not write another engine's dialect; make a native file "
                              "with 'rowan convert' or Save As",
                              RW_DENIED);
    rw_status status = rw_session_publish(session);
    if (status != RW_OK)
        return report_failure(session, session->file->path, rw_status_text(status), status);
    status = write_files(session, is_imported ? session->file : NULL, move);
    if (status == RW_OK) {
        session->saved_serial = rw_session_serial(session);
        session->written_at = session->revision;
    }
    return status;
}

rw_status rw_session_save(rw_session *session) {
    rw_status status = rw_session_lock(session);
    if (status != RW_OK)
        return status;
    status = rw_session_mend_instances(session);
    if (status == RW_OK)
        status = rw_session_write(session, NULL, true);
    if (status == RW_OK)
        status = rw_session_write_exports(session);
    rw_session_unlock(session);
    return status;
}

rw_status rw_session_encode(const rw_session *session, const char *path, rw_buffer *out) {
    return rw_document_encode_as(&session->document, path, out);
}

rw_status rw_session_save_as(rw_session *session, const char *path) {
    char clean[RW_PATH_SIZE];
    if (rw_path_clean(path, clean) != RW_OK || !rw_path_is_toml_or_ron(clean))
        return report_failure(session, path, "a scene is a .toml or .ron file inside the project",
                              RW_INVALID);
    if (strcmp(clean, session->file->path) == 0)
        return rw_session_save(session);
    rw_buffer bytes = {.allocator = session->allocator};
    rw_open_file *file = NULL;
    rw_status status = rw_document_encode_as(&session->document, clean, &bytes);
    if (status == RW_OK)
        status = rw_unsaved_open(&session->unsaved, clean, &file);
    if (status == RW_OK)
        status = rw_session_set_contents(session, file, &bytes);
    rw_buffer_free(&bytes);
    if (status != RW_OK)
        return report_failure(session, clean, rw_library_failure_text(status), status);
    status = rw_session_lock(session);
    if (status == RW_OK) {
        status = write_files(session, session->file, NULL);
        rw_session_unlock(session);
    }
    file->is_unsaved = false;
    return status;
}
