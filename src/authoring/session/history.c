/* Commands, groups, undo and redo. A step is a stretch of the document's log and of the side
 * files'. Each change in those holds the state that it is not in, so undoing is redoing.
 *
 * A change from the disk is a step too, but is never undone: the user's step before it changes
 * places with it first. */
#include "authoring/session/state.h"

#include <stdio.h>

static rw_mark end_of_logs(const rw_session *session) {
    return (rw_mark){session->document.log.count, session->side_log.count};
}

static void note_changes(rw_session *session, rw_mark start, rw_mark end) {
    for (uint32_t i = start.pieces; i < end.pieces; i++)
        rw_sync_note_piece(session, &session->document.log.items[i]);
    for (uint32_t i = start.files; i < end.files; i++)
        rw_sync_note_file(session, session->side_log.items[i].file->path);
    session->revision += start.pieces < end.pieces || start.files < end.files;
}

void rw_session_toggle_logs(rw_session *session, rw_mark start, rw_mark end, bool goes_back) {
    for (uint32_t i = start.pieces; i < end.pieces; i++) {
        uint32_t index = goes_back ? start.pieces + end.pieces - 1 - i : i;
        rw_document_toggle(&session->document, &session->document.log.items[index]);
    }
    for (uint32_t i = start.files; i < end.files; i++) {
        rw_side_change *change =
            &session->side_log.items[goes_back ? start.files + end.files - 1 - i : i];
        rw_unsaved_swap(&session->unsaved, change->file, &change->other);
    }
}

static rw_status toggle(rw_session *session, rw_mark start, rw_mark end, bool goes_back) {
    rw_session_toggle_logs(session, start, end, goes_back);
    note_changes(session, start, end);
    return rw_sync_update(session, false);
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

rw_status rw_session_change_open_file(rw_session *session, rw_open_file *file, rw_blob contents) {
    rw_side_change change = {file, {0}};
    if (rw_blob_equal(file->now, contents))
        return RW_OK;
    if (!rw_array_reserve(session->allocator, &session->side_log, session->side_log.count + 1) ||
        !rw_blob_copy(session->allocator, contents.bytes, contents.size, &change.other))
        return RW_NO_MEMORY;
    rw_unsaved_swap(&session->unsaved, file, &change.other);
    session->side_log.items[session->side_log.count++] = change;
    return RW_OK;
}

rw_status rw_session_put_file(rw_session *session, const char *path, const char *bytes,
                              size_t size) {
    rw_open_file *file;
    rw_status status = rw_unsaved_open(&session->unsaved, path, &file);
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot change '%s': %s", path,
                         rw_library_failure_text(status));
    return status == RW_OK
               ? rw_session_change_open_file(session, file, (rw_blob){(char *)bytes, size})
               : status;
}

rw_mark rw_command_begin(rw_session *session) {
    if (session->command_depth++ == 0)
        rw_arena_reset(&session->scratch);
    return end_of_logs(session);
}

/* The steps that were undone stay until something takes their place. */
static void keep_step(rw_session *session, rw_mark start, const char *label, rw_file_move move) {
    cut(session, rw_end_of_steps(session, session->steps_done), start);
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
    session->steps.items[session->steps_done - 1].made_at = session->revision;
    session->group_has_step = session->group_depth > 0;
}

rw_status rw_command_end(rw_session *session, rw_mark start, const char *label, rw_status status) {
    rw_mark end = end_of_logs(session);
    if (session->scratch.failed ||
        !rw_array_reserve(session->allocator, &session->steps, session->steps.count + 1))
        status = RW_NO_MEMORY;
    if (status == RW_OK) {
        note_changes(session, start, end);
        status = rw_sync_update(session, true);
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
    rw_sync_update(session, false);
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
    cut(session, rw_end_of_steps(session, session->steps_done), end_of_logs(session));
    session->steps.count = session->steps_done;
}

static rw_status take_step(rw_session *session, uint32_t index, bool goes_back) {
    const rw_file_move *move = &session->steps.items[index].move;
    rw_file_move back = {move->to, move->from, move->relinks};
    rw_status status = move->from ? rw_session_make_move(session, goes_back ? &back : move) : RW_OK;
    if (status != RW_OK)
        return status;
    session->steps_done = index + !goes_back;
    return toggle(session, rw_end_of_steps(session, index), rw_end_of_steps(session, index + 1),
                  goes_back);
}

/* The count of steps up to the last of the user's own that can be undone, or 0. */
static uint32_t count_to_own_step(const rw_session *session) {
    uint32_t count = session->steps_done;
    for (; count > 0 && session->steps.items[count - 1].pull; count--) {
        if (session->steps.items[count - 1].is_floor)
            return 0;
    }
    return count;
}

static void reverse(void *items, size_t size, size_t start, size_t end) {
    for (char *bytes = items; start + 1 < end; start++, end--) {
        for (size_t i = 0; i < size; i++) {
            char kept = bytes[start * size + i];
            bytes[start * size + i] = bytes[(end - 1) * size + i];
            bytes[(end - 1) * size + i] = kept;
        }
    }
}

/* From `at` on a log has the steps that wait for a redo, and from `start` on some changes twice.
 * The second copy is turned round, which makes it their reverse, and both go before those steps. */
static void bring_forward(void *items, size_t size, size_t at, size_t start, size_t count) {
    size_t end = start + 2 * count;
    reverse(items, size, start + count, end);
    reverse(items, size, at, start);
    reverse(items, size, start, end);
    reverse(items, size, at, end);
}

/* Copies the changes from `start` on. On failure the logs are as they were. */
static bool repeat_changes(rw_session *session, rw_mark start) {
    const rw_allocator *allocator = session->allocator;
    rw_mark end = end_of_logs(session);
    bool fine = true;
    for (uint32_t i = start.pieces; fine && i < end.pieces; i++)
        fine = rw_array_push(allocator, &session->document.log, session->document.log.items[i]);
    for (uint32_t i = start.files; fine && i < end.files; i++) {
        rw_side_change copy = session->side_log.items[i];
        fine = rw_array_reserve(allocator, &session->side_log, session->side_log.count + 1) &&
               rw_blob_copy(allocator, copy.other.bytes, copy.other.size, &copy.other);
        if (fine)
            session->side_log.items[session->side_log.count++] = copy;
    }
    if (!fine)
        cut(session, end, end_of_logs(session));
    return fine;
}

/* The pulls take over the step's stretch of the logs, and it becomes the last that is done. */
static rw_step *put_after_pulls(rw_session *session, uint32_t own) {
    rw_step *steps = session->steps.items;
    uint32_t last = session->steps_done - 1;
    rw_step step = steps[own];
    step.end = steps[last].end;
    step.serial = steps[last].serial;
    memmove(&steps[own], &steps[own + 1], (last - own) * sizeof *steps);
    steps[last] = step;
    return &steps[last];
}

static bool has_unsaved_files(rw_session *session) {
    bool has = rw_session_publish(session) != RW_OK;
    for (uint32_t i = 0; i < session->unsaved.files.count; i++)
        has |= session->unsaved.files.items[i]->is_unsaved;
    return has;
}

/* The changes that take the step out end the last pull. Their reverse is the step's redo. */
static rw_status undo_under_pulls(rw_session *session, uint32_t own) {
    rw_mark done = rw_end_of_steps(session, session->steps_done);
    rw_mark start = rw_command_begin(session);
    rw_status status = rw_session_revert_under_pulls(session, own);
    rw_mark end = end_of_logs(session);
    if (status == RW_OK && (session->scratch.failed || !repeat_changes(session, start)))
        status = RW_NO_MEMORY;
    if (status != RW_OK)
        return rw_command_end(session, start, "", status);
    session->command_depth--;
    session->lets_errors_in = false;
    note_changes(session, start, end);
    rw_mark size = {end.pieces - start.pieces, end.files - start.files};
    bring_forward(session->document.log.items, sizeof(rw_piece_change), done.pieces, start.pieces,
                  size.pieces);
    bring_forward(session->side_log.items, sizeof(rw_side_change), done.files, start.files,
                  size.files);
    rw_step *pull = put_after_pulls(session, own) - 1;
    session->steps_done--;
    pull->end = (rw_mark){done.pieces + size.pieces, done.files + size.files};
    pull->serial = ++session->revision;
    for (rw_step *step = pull + 1; step < session->steps.items + session->steps.count; step++)
        step->end = (rw_mark){step->end.pieces + 2 * size.pieces, step->end.files + 2 * size.files};
    if (!has_unsaved_files(session))
        session->saved_serial = pull->serial;
    return rw_sync_update(session, false);
}

/* Pulls that followed a move have the paths that it wrote, and fit nothing before it. */
static rw_status undo_step(rw_session *session, uint32_t own) {
    const rw_file_move move = session->steps.items[own].move;
    if (own + 1 < session->steps_done && !move.from)
        return undo_under_pulls(session, own);
    if (own + 1 < session->steps_done) {
        put_after_pulls(session, own);
        session->steps.items[own].is_floor |= move.relinks;
    }
    return take_step(session, session->steps_done - 1, true);
}

rw_status rw_session_undo(rw_session *session) {
    rw_status status = count_to_own_step(session) > 0 ? RW_OK : RW_NOT_FOUND;
    session->group_has_step = false;
    session->has_undone = true;
    for (uint32_t count; status == RW_OK && (count = count_to_own_step(session)) > 0;) {
        bool goes_on = session->steps.items[count - 1].joins_previous;
        status = undo_step(session, count - 1);
        if (!goes_on)
            break;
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
    uint32_t count = count_to_own_step(session);
    return count ? session->steps.items[count - 1].label : NULL;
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
