#include "core/base/transaction.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "platform/lock.h"
#include "platform/paths.h"
#include "rowan/extend/buffer.h"

#include <stdio.h>
#include <string.h>

/* The journal before it counts, and once it never will. */
#define PLAN ".rowan-plan"
#define DROPPED_PLAN ".rowan-dropped"

/* A journal is this line, and then for each change its action and its two paths, each terminated.
 */
static const char first_line[] = "Rowan was saving these files, and finishes at the next start.\n";

typedef struct place {
    const rw_files *files;
    const rw_allocator *allocator;
    const char *folder;
} place;

typedef rw_status change_step(const place *at, const rw_file_change *change);

static rw_status find_draft(const place *at, const char *path, char target[RW_PATH_SIZE],
                            char draft[RW_PATH_SIZE]) {
    if (!rw_path_join(at->folder, path, draft))
        return RW_LIMIT;
    rw_status status = at->files->resolve(at->files->user, draft, target);
    if (status == RW_NOT_FOUND)
        memcpy(target, draft, RW_PATH_SIZE);
    else if (status != RW_OK)
        return status;
    return snprintf(draft, RW_PATH_SIZE, "%s.rowan-new", target) < RW_PATH_SIZE ? RW_OK : RW_LIMIT;
}

static rw_status prepare(const place *at, const rw_file_change *change) {
    char target[RW_PATH_SIZE];
    char draft[RW_PATH_SIZE];
    if (change->action == RW_FILE_REMOVE)
        return RW_OK;
    if (change->action == RW_FILE_MOVE)
        return rw_path_join(at->folder, change->new_path, target)
                   ? rw_file_make_folders(at->files, target)
                   : RW_LIMIT;
    rw_status status = find_draft(at, change->path, target, draft);
    if (status == RW_OK && rw_file_is(at->files, target, RW_FILE_FOLDER))
        status = RW_EXISTS;
    if (status == RW_OK)
        status = rw_file_make_folders(at->files, draft);
    return status == RW_OK ? at->files->write(at->files->user, draft, change->bytes, change->size)
                           : status;
}

static rw_status discard(const place *at, const rw_file_change *change) {
    char target[RW_PATH_SIZE];
    char draft[RW_PATH_SIZE];
    if (change->action == RW_FILE_WRITE && find_draft(at, change->path, target, draft) == RW_OK)
        at->files->remove(at->files->user, draft);
    return RW_OK;
}

/* A journal may have come with a clone, so it must not reach outside through a link. */
static rw_status locate_inside(const place *at, const char *path, char full[RW_PATH_SIZE]) {
    char above[RW_PATH_SIZE];
    char real[RW_PATH_SIZE];
    char real_folder[RW_PATH_SIZE];
    if (!rw_path_join(at->folder, path, full))
        return RW_LIMIT;
    memcpy(above, full, RW_PATH_SIZE);
    rw_status status =
        at->files->resolve(at->files->user, rw_path_to_parent(above) ? above : ".", real);
    if (status == RW_OK)
        status = at->files->resolve(at->files->user, at->folder, real_folder);
    return status == RW_OK && !rw_path_within(real_folder, real) ? RW_DENIED : status;
}

/* By way of a third name, since not every file system renames a file to what it takes for itself.
 */
static rw_status respell(const rw_files *files, const char *from, const char *to) {
    char between[RW_PATH_SIZE];
    if (snprintf(between, sizeof between, "%s.rowan-moving", to) >= RW_PATH_SIZE)
        return RW_LIMIT;
    rw_status status = files->rename(files->user, from, between);
    return status == RW_OK || status == RW_NOT_FOUND ? files->rename(files->user, between, to)
                                                     : status;
}

static rw_status move(const place *at, const rw_file_change *change) {
    char from[RW_PATH_SIZE];
    char to[RW_PATH_SIZE];
    rw_file_info info;
    rw_status status = locate_inside(at, change->path, from);
    if (status == RW_OK)
        status = locate_inside(at, change->new_path, to);
    if (status == RW_OK && rw_is_other_spelling(from, to))
        return respell(at->files, from, to);
    if (status == RW_OK)
        status = at->files->stat(at->files->user, to, &info);
    return status == RW_NOT_FOUND ? at->files->rename(at->files->user, from, to) : status;
}

/* What is not there has been done already. */
static rw_status carry_out(const place *at, const rw_file_change *change) {
    char target[RW_PATH_SIZE];
    char draft[RW_PATH_SIZE];
    rw_status status;
    if (change->action == RW_FILE_MOVE) {
        status = move(at, change);
    } else if (change->action == RW_FILE_REMOVE) {
        status = locate_inside(at, change->path, target);
        status = status == RW_OK ? at->files->remove(at->files->user, target) : status;
    } else {
        status = find_draft(at, change->path, target, draft);
        status = status == RW_OK ? at->files->rename(at->files->user, draft, target) : status;
    }
    return status == RW_NOT_FOUND ? RW_OK : status;
}

static bool stays_inside(const char *path) {
    char clean[RW_PATH_SIZE];
    return rw_path_clean(path, clean) == RW_OK;
}

static rw_status follow_text(const place *at, const char *text, size_t size, change_step *step) {
    if (!rw_has_prefix(text, first_line))
        return RW_INVALID;
    rw_status status = RW_OK;
    for (size_t done = strlen(first_line); done < size && status == RW_OK;) {
        rw_file_change change = {.action = (rw_file_action)text[done], .path = text + done + 1};
        change.new_path = change.path + strlen(change.path) + 1;
        done = (size_t)(change.new_path - text) + strlen(change.new_path) + 1;
        bool makes_sense = done <= size && change.action && strchr("wrm", (int)change.action) &&
                           *change.path && stays_inside(change.path) &&
                           stays_inside(change.new_path);
        status = makes_sense ? step(at, &change) : RW_INVALID;
    }
    return status;
}

/* Takes each step of a journal, and then removes it. */
static rw_status follow(const place *at, const char *name, change_step *step) {
    char path[RW_PATH_SIZE];
    char *text;
    size_t size;
    if (!rw_path_join(at->folder, name, path))
        return RW_LIMIT;
    rw_status status = rw_file_read(at->files, at->allocator, path, &text, &size);
    if (status == RW_OK) {
        status = follow_text(at, text, size, step);
        rw_free(at->allocator, text);
        if (status == RW_OK || step == discard)
            status = at->files->remove(at->files->user, path);
    }
    return status == RW_NOT_FOUND ? RW_OK : status;
}

static rw_status rename_within(const place *at, const char *name, const char *new_name) {
    char from[RW_PATH_SIZE];
    char to[RW_PATH_SIZE];
    if (!rw_path_join(at->folder, name, from) || !rw_path_join(at->folder, new_name, to))
        return RW_LIMIT;
    return at->files->rename(at->files->user, from, to);
}

rw_status rw_transaction_finish(const rw_files *files, const rw_allocator *allocator,
                                const char *folder) {
    return follow(&(place){files, allocator, folder}, RW_JOURNAL, carry_out);
}

/* The journal may be that of a program which is still at work, and is then soon gone. */
rw_status rw_transaction_recover(const rw_files *files, const rw_allocator *allocator,
                                 const char *folder) {
    static const double patience = 30;
    char journal[RW_PATH_SIZE];
    rw_file_info info;
    rw_status status = rw_path_join(folder, RW_JOURNAL, journal)
                           ? files->stat(files->user, journal, &info)
                           : RW_LIMIT;
    if (status != RW_OK)
        return status == RW_NOT_FOUND ? RW_OK : status;
    rw_lock lock;
    status = rw_lock_take(&lock, folder, patience) ? rw_transaction_finish(files, allocator, folder)
                                                   : RW_EXISTS;
    rw_lock_release(&lock);
    return status;
}

rw_status rw_transaction_report(rw_diagnostics *diagnostics, const char *folder, rw_status status) {
    const char *reason =
        status == RW_EXISTS ? "another program has the project locked" : rw_status_text(status);
    rw_report(diagnostics, RW_ERROR, (rw_location){.file = folder},
              "cannot finish a save that was interrupted: %s; see the file " RW_JOURNAL,
              status == RW_INVALID ? "its journal is damaged" : reason);
    return status;
}

/* The plan is renamed first, so that it cannot come to count while its drafts go. */
void rw_transaction_tidy(const rw_files *files, const rw_allocator *allocator, const char *folder) {
    place at = {files, allocator, folder};
    char plan[RW_PATH_SIZE];
    follow(&at, DROPPED_PLAN, discard);
    if (rw_path_join(folder, PLAN, plan) && rw_file_is(files, plan, RW_FILE_REGULAR) &&
        rename_within(&at, PLAN, DROPPED_PLAN) == RW_OK)
        follow(&at, DROPPED_PLAN, discard);
}

static rw_status write_plan(const place *at, const rw_file_change *changes, size_t count) {
    rw_buffer text = {.allocator = at->allocator};
    rw_buffer_add_text(&text, first_line);
    for (size_t i = 0; i < count; i++) {
        const char *new_path = changes[i].new_path ? changes[i].new_path : "";
        rw_buffer_format(&text, "%c%s%c%s%c", changes[i].action, changes[i].path, 0, new_path, 0);
    }
    char plan[RW_PATH_SIZE];
    rw_status status = rw_path_join(at->folder, PLAN, plan) ? RW_OK : RW_LIMIT;
    if (status == RW_OK)
        status = text.failed ? RW_NO_MEMORY
                             : at->files->write(at->files->user, plan, text.bytes, text.length);
    rw_buffer_free(&text);
    return status;
}

/* One change needs no journal. */
static rw_status run_alone(const place *at, const rw_file_change *change) {
    rw_status status = prepare(at, change);
    if (status == RW_OK)
        status = carry_out(at, change);
    if (status != RW_OK)
        discard(at, change);
    return status;
}

rw_status rw_transaction_run(const rw_files *files, const rw_allocator *allocator,
                             const char *folder, const rw_file_change *changes, size_t count) {
    place at = {files, allocator, folder};
    rw_status status = rw_transaction_finish(files, allocator, folder);
    if (status != RW_OK || count == 0)
        return status;
    if (count == 1)
        return run_alone(&at, changes);
    rw_transaction_tidy(files, allocator, folder);
    status = write_plan(&at, changes, count);
    for (size_t i = 0; i < count && status == RW_OK; i++)
        status = prepare(&at, &changes[i]);
    if (status == RW_OK)
        status = rename_within(&at, PLAN, RW_JOURNAL);
    if (status == RW_OK)
        return rw_transaction_finish(files, allocator, folder);
    rw_transaction_tidy(files, allocator, folder);
    return status;
}
