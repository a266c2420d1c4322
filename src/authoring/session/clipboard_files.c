/* Clipboard files, which are named as on a command line and may lie anywhere. They are written by
 * the next save, and are no part of the history. */
#include "authoring/session/state.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"

#include <stdio.h>

/* Its path from the root, if it lies in the project. */
static bool find_in_project(const rw_session *session, const char *path,
                            char inside[RW_PATH_SIZE]) {
    char full[RW_PATH_SIZE];
    const char *rest = rw_file_absolute(&session->unsaved.disk, path, full)
                           ? rw_path_within(session->unsaved.real_root, full)
                           : NULL;
    return rest && *rest && rw_path_join("", rest, inside);
}

static rw_export *find_export(const rw_session *session, const char *path) {
    for (uint32_t i = 0; i < session->exports.count; i++) {
        if (strcmp(session->exports.items[i].path, path) == 0)
            return &session->exports.items[i];
    }
    return NULL;
}

/* Whether the disk has a file there with something else in it than copied nodes. */
static bool holds_other_work(rw_session *session, const char *path) {
    rw_diagnostics unheard = {0};
    rw_source source = {session->allocator, &unheard, .name = path};
    const rw_files *disk = &session->unsaved.disk;
    bool is_other = rw_file_is(disk, path, RW_FILE_REGULAR) &&
                    (rw_source_read(&source, disk, path) != RW_OK ||
                     (source.length > 0 && !rw_has_prefix(source.text, "//rowan-nodes-v")));
    rw_source_free(&source);
    return is_other;
}

rw_status rw_session_export(rw_session *session, const char *path, const rw_buffer *bytes) {
    char inside[RW_PATH_SIZE];
    bool is_inside = find_in_project(session, path, inside);
    if (!(is_inside && strcmp(inside, session->file->path) == 0) && holds_other_work(session, path))
        return rw_refuse(session, (rw_node){0},
                         "cannot write '%s': it is there already, and holds no copied nodes", path);
    if (is_inside) {
        rw_open_file *file;
        rw_status status = strcmp(inside, session->file->path) == 0
                               ? RW_EXISTS
                               : rw_unsaved_open(&session->unsaved, inside, &file);
        if (status != RW_OK)
            return rw_refuse(session, (rw_node){0}, "cannot write '%s': %s", path,
                             status == RW_EXISTS ? "it is the scene itself"
                                                 : rw_library_failure_text(status));
        rw_sync_note_file(session, inside);
        status = rw_session_set_contents(session, file, bytes);
        return status == RW_OK ? rw_sync_update(session, false) : status;
    }
    rw_export made = {rw_arena_string(&session->arena, path),
                      {rw_arena_text(&session->arena, bytes->bytes, bytes->length), bytes->length}};
    rw_export *earlier = find_export(session, path);
    if (!made.path || !made.contents.bytes)
        return RW_NO_MEMORY;
    if (earlier)
        *earlier = made;
    return earlier || rw_array_push(session->allocator, &session->exports, made) ? RW_OK
                                                                                 : RW_NO_MEMORY;
}

/* A path that leads nowhere from the working folder is tried from the root. */
rw_status rw_session_import(rw_session *session, const char *path, rw_blob *contents) {
    const rw_export *waiting = find_export(session, path);
    if (waiting)
        return rw_blob_copy(session->allocator, waiting->contents.bytes, waiting->contents.size,
                            contents)
                   ? RW_OK
                   : RW_NO_MEMORY;
    char inside[RW_PATH_SIZE];
    char full[RW_PATH_SIZE];
    const rw_files *files = &session->world->files;
    rw_status status = RW_NOT_FOUND;
    if (!find_in_project(session, path, inside))
        status = rw_file_read(&session->unsaved.disk, session->allocator, path, &contents->bytes,
                              &contents->size);
    else if (rw_path_join(session->unsaved.root, inside, full))
        status = rw_file_read(files, session->allocator, full, &contents->bytes, &contents->size);
    if (status == RW_NOT_FOUND && rw_library_locate(session->library, path, full) == RW_OK)
        status = rw_file_read(files, session->allocator, full, &contents->bytes, &contents->size);
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot read '%s': %s", path,
                         rw_file_failure_text(status));
    return status;
}

rw_status rw_session_write_exports(rw_session *session) {
    for (; session->exports.count > 0; session->exports.count--) {
        const rw_export *file = &session->exports.items[session->exports.count - 1];
        rw_status status = rw_file_replace(&session->unsaved.disk, file->path, file->contents.bytes,
                                           file->contents.size);
        if (status != RW_OK)
            return rw_refuse(session, (rw_node){0}, "cannot write '%s': %s", file->path,
                             rw_file_failure_text(status));
    }
    return RW_OK;
}
