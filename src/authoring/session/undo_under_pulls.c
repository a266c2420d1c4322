/* Works out what the files would be without one of the user's steps, but with the changes from the
 * disk that have followed it. */
#include "authoring/session/file_merge.h"

/* Brings a file as it was before a step through the pulls that followed. Where the step had been
 * saved, the pull was made on top of it, and so has the last word. */
static rw_status pull_again(rw_session *session, uint32_t own, rw_open_file *file,
                            rw_blob *contents) {
    rw_diagnostics usual = session->diagnostics;
    session->diagnostics = (rw_diagnostics){0};
    rw_status status = RW_OK;
    for (uint32_t i = own + 1; i < session->steps_done && status == RW_OK; i++) {
        const rw_pull *pull = session->steps.items[i].pull;
        bool was_saved = session->steps.items[own].made_at <= pull->written_at;
        rw_file_versions job = {
            file,
            {pull->old, was_saved ? pull->new : *contents, was_saved ? *contents : pull->new}};
        if (pull->file == file)
            status =
                rw_file_versions_merge(session, &job, was_saved ? NULL : &(uint32_t){0}, contents);
    }
    session->diagnostics = usual;
    return status;
}

static rw_status revert_file(rw_session *session, uint32_t own, rw_open_file *file,
                             rw_blob contents) {
    rw_status status = pull_again(session, own, file, &contents);
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status == RW_OK ? rw_session_take_contents(session, file, contents) : status;
    rw_report(
        &session->diagnostics, RW_WARNING,
        (rw_location){.file = file ? file->path : session->shown_path},
        "the file stays as it is: the edit cannot be told apart from a later change on the disk");
    return RW_OK;
}

rw_status rw_session_revert_under_pulls(rw_session *session, uint32_t own) {
    rw_mark start = rw_end_of_steps(session, own);
    rw_mark end = rw_end_of_steps(session, own + 1);
    rw_mark now = rw_end_of_steps(session, session->steps_done);
    uint32_t count = end.files - start.files;
    rw_side_change *before = rw_arena_alloc(&session->scratch, (count + 1) * sizeof *before);
    if (!before)
        return RW_NO_MEMORY;
    rw_buffer scene = {.allocator = session->allocator};
    rw_session_toggle_logs(session, start, now, true);
    if (start.pieces < end.pieces)
        rw_document_encode(&session->document, &scene);
    for (uint32_t i = 0; i < count; i++) {
        rw_open_file *file = session->side_log.items[start.files + i].file;
        before[i] = (rw_side_change){file, rw_blob_keep(&session->scratch, file->now)};
    }
    rw_session_toggle_logs(session, start, now, false);
    rw_status status = scene.failed || session->scratch.failed ? RW_NO_MEMORY : RW_OK;
    if (status == RW_OK && start.pieces < end.pieces)
        status = revert_file(session, own, NULL,
                             (rw_blob){(char *)rw_buffer_text(&scene), scene.length});
    for (uint32_t i = 0; i < count && status == RW_OK; i++)
        status = revert_file(session, own, before[i].file, before[i].other);
    rw_buffer_free(&scene);
    return status;
}
