/* Commands, groups, undo and redo. A step is a stretch of the document's log and of the side
 * files'. Each change in those holds the state that it is not in, so undoing is redoing. */
#include "edit/state.h"

#include <stdio.h>

static rw_mark end_of_logs(const rw_session *session) {
    return (rw_mark){session->document.log.count, session->side_log.count};
}

static rw_mark end_of_steps(const rw_session *session, uint32_t count) {
    return count ? session->steps.items[count - 1].end : (rw_mark){0};
}

static void note_changes(rw_session *session, rw_mark start, rw_mark end) {
    for (uint32_t i = start.pieces; i < end.pieces; i++)
        rw_mirror_note_piece(session, &session->document.log.items[i]);
    for (uint32_t i = start.files; i < end.files; i++)
        rw_mirror_note_file(session, session->side_log.items[i].file->path);
    session->revision += start.pieces < end.pieces || start.files < end.files;
}

static rw_status toggle(rw_session *session, rw_mark start, rw_mark end, bool goes_back) {
    for (uint32_t i = start.pieces; i < end.pieces; i++) {
        uint32_t index = goes_back ? start.pieces + end.pieces - 1 - i : i;
        rw_document_toggle(&session->document, &session->document.log.items[index]);
    }
    for (uint32_t i = start.files; i < end.files; i++) {
        rw_side_change *change =
            &session->side_log.items[goes_back ? start.files + end.files - 1 - i : i];
        rw_shelf_swap(&session->shelf, change->file, &change->other);
    }
    note_changes(session, start, end);
    return rw_mirror_update(session, false);
}

/* Takes a stretch out of the logs. */
static void cut(rw_session *session, rw_mark start, rw_mark end) {
    rw_mark last = end_of_logs(session);
    for (uint32_t i = start.files; i < end.files; i++)
        rw_free(session->allocator, session->side_log.items[i].other.bytes);
    for (uint32_t i = end.pieces; i < last.pieces; i++)
        session->document.log.items[start.pieces++] = session->document.log.items[i];
    for (uint32_t i = end.files; i < last.files; i++)
        session->side_log.items[start.files++] = session->side_log.items[i];
    session->document.log.count = start.pieces;
    session->side_log.count = start.files;
}

rw_status rw_session_put_file(rw_session *session, const char *path, const char *bytes,
                              size_t size) {
    rw_side_change change;
    rw_status status = rw_shelf_take(&session->shelf, path, &change.file);
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot change '%s': %s", path,
                         rw_library_failure_text(status));
    if (status != RW_OK || rw_blob_equal(change.file->now, (rw_blob){(char *)bytes, size}))
        return status;
    if (!rw_array_reserve(session->allocator, &session->side_log, session->side_log.count + 1) ||
        !rw_blob_copy(session->allocator, bytes, size, &change.other))
        return RW_NO_MEMORY;
    rw_shelf_swap(&session->shelf, change.file, &change.other);
    session->side_log.items[session->side_log.count++] = change;
    return RW_OK;
}

rw_mark rw_command_begin(rw_session *session) {
    if (session->command_depth++ == 0)
        rw_arena_reset(&session->scratch);
    return end_of_logs(session);
}

/* The steps that were undone stay until something takes their place. */
static void keep_step(rw_session *session, rw_mark start, const char *label, rw_file_move move) {
    cut(session, end_of_steps(session, session->steps_done), start);
    if (!session->group_has_step || move.from ||
        session->steps.items[session->steps_done - 1].move.from) {
        rw_step *step = &session->steps.items[session->steps_done++];
        *step = (rw_step){.move = move, .joins_previous = session->group_has_step};
        snprintf(step->label, sizeof step->label, "%s",
                 session->group_depth ? session->group_label : label);
    }
    session->steps.count = session->steps_done;
    session->steps.items[session->steps_done - 1].end = end_of_logs(session);
    session->steps.items[session->steps_done - 1].serial = session->revision;
    session->group_has_step = session->group_depth > 0;
}

rw_status rw_command_end(rw_session *session, rw_mark start, const char *label, rw_status status) {
    rw_mark end = end_of_logs(session);
    if (session->scratch.failed ||
        !rw_array_reserve(session->allocator, &session->steps, session->steps.count + 1))
        status = RW_NO_MEMORY;
    if (status == RW_OK) {
        note_changes(session, start, end);
        status = rw_mirror_update(session, true);
        status = status == RW_INVALID && session->lets_errors_in ? RW_OK : status;
    }
    session->lets_errors_in = false;
    bool is_outermost = --session->command_depth == 0;
    if (status == RW_NO_MEMORY && is_outermost)
        rw_refuse(session, (rw_node){0}, "out of memory");
    if (status != RW_OK) {
        toggle(session, start, end, true);
        cut(session, start, end);
    } else if (is_outermost && (start.pieces < end.pieces || start.files < end.files)) {
        keep_step(session, start, label, (rw_file_move){0});
    }
    return status;
}

rw_status rw_command_end_unlogged(rw_session *session, rw_mark start, rw_status status) {
    rw_mark end = end_of_logs(session);
    if (status != RW_OK)
        return rw_command_end(session, start, "", status);
    session->command_depth--;
    note_changes(session, start, end);
    cut(session, start, end);
    rw_mirror_update(session, false);
    return RW_OK;
}

void rw_session_keep_move(rw_session *session, rw_file_move move, const char *label) {
    keep_step(session, end_of_logs(session), label, move);
}

void rw_session_begin_group(rw_session *session, const char *label) {
    if (session->group_depth++ == 0)
        snprintf(session->group_label, sizeof session->group_label, "%s", label);
}

void rw_session_end_group(rw_session *session) {
    session->group_depth -= session->group_depth > 0;
    session->group_has_step &= session->group_depth > 0;
}

void rw_session_cancel_group(rw_session *session) {
    if (!session->group_has_step)
        return;
    rw_session_undo(session);
    cut(session, end_of_steps(session, session->steps_done), end_of_logs(session));
    session->steps.count = session->steps_done;
}

static rw_status take_step(rw_session *session, uint32_t index, bool goes_back) {
    const rw_file_move *move = &session->steps.items[index].move;
    rw_file_move back = {move->to, move->from, move->relinks};
    rw_status status = move->from ? rw_session_make_move(session, goes_back ? &back : move) : RW_OK;
    if (status != RW_OK)
        return status;
    session->steps_done = index + !goes_back;
    return toggle(session, end_of_steps(session, index), end_of_steps(session, index + 1),
                  goes_back);
}

rw_status rw_session_undo(rw_session *session) {
    rw_status status = session->steps_done > 0 ? RW_OK : RW_NOT_FOUND;
    session->group_has_step = false;
    for (bool goes_on = true; goes_on && status == RW_OK;) {
        goes_on = session->steps.items[session->steps_done - 1].joins_previous;
        status = take_step(session, session->steps_done - 1, true);
    }
    return status;
}

rw_status rw_session_redo(rw_session *session) {
    rw_status status = session->steps_done < session->steps.count ? RW_OK : RW_NOT_FOUND;
    for (bool goes_on = true; goes_on && status == RW_OK;) {
        status = take_step(session, session->steps_done, false);
        goes_on = session->steps_done < session->steps.count &&
                  session->steps.items[session->steps_done].joins_previous;
    }
    return status;
}

const char *rw_session_undo_label(const rw_session *session) {
    return session->steps_done ? session->steps.items[session->steps_done - 1].label : NULL;
}

const char *rw_session_redo_label(const rw_session *session) {
    return session->steps_done < session->steps.count
               ? session->steps.items[session->steps_done].label
               : NULL;
}

/* A move leaves nothing unsaved that was not. */
uint64_t rw_session_serial(const rw_session *session) {
    uint32_t count = session->steps_done;
    while (count > 0 && session->steps.items[count - 1].move.from)
        count--;
    return count ? session->steps.items[count - 1].serial : 0;
}

bool rw_session_is_modified(const rw_session *session) {
    return rw_session_serial(session) != session->saved_serial;
}
