#include "edit/outside.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "edit/compare.h"
#include "edit/matching.h"
#include "edit/state.h"

/* Each record that both have keeps its piece, and so its node. */
static bool take_pieces(rw_document *document, const rw_version *old, const rw_version *new) {
    bool fine = true;
    for (rw_piece *piece = document->head.next; fine && piece->next; piece = piece->next)
        fine = piece->kind == RW_PIECE_RECORD || rw_document_unlink(document, piece);
    for (uint32_t i = 1; fine && i <= old->roster.count; i++)
        fine = new->of_base[i] || rw_document_unlink(document, old->roster.nodes[i].record);
    rw_piece *previous = &document->head;
    uint32_t index = 0;
    for (const rw_piece *given = new->document.head.next; fine && given->next;
         given = given->next) {
        uint32_t kept = given->kind == RW_PIECE_RECORD ? new->in_base[++index] : 0;
        rw_piece *piece = kept ? old->roster.nodes[kept].record
                               : rw_document_new_piece(document, given->kind, given->text);
        fine = piece && rw_document_set_text(document, piece, given->text) &&
               rw_document_set_guests(document, piece, given->has_guests);
        if (fine && previous->next != piece)
            fine = (!kept || rw_document_unlink(document, piece)) &&
                   rw_document_link(document, piece, previous);
        previous = piece;
    }
    document->is_scattered |= new->document.is_scattered;
    document->encoding = new->document.encoding;
    document->newline = new->document.newline;
    return fine && rw_document_set_text(document, &document->head, new->document.head.text) &&
           rw_document_set_text(document, &document->tail, new->document.tail.text);
}

/* Within a command. Errors in the new text are let in, since that is what the file says. */
static rw_status replace_document(rw_session *session, rw_blob bytes) {
    rw_document *document = &session->document;
    rw_source source = {session->allocator, &session->diagnostics, .name = session->shown_path};
    rw_version new = {.document = {session->library, .arena.allocator = session->allocator}};
    rw_version old = {.document = *document};
    rw_status status = rw_source_set_text(&source, bytes.bytes, bytes.size);
    if (status == RW_OK)
        status = rw_document_read(&new.document, &source);
    if (status == RW_OK && (new.document.syntax != document->syntax ||
                            new.document.has_headers != document->has_headers ||
                            new.document.is_imported != document->is_imported))
        status = rw_refuse(session, (rw_node){0},
                           "the file is now written in another form; open it again");
    if (status == RW_OK)
        status = rw_roster_read(&old.roster, document);
    if (status == RW_OK)
        status = rw_roster_read(&new.roster, &new.document);
    if (status == RW_OK)
        status = rw_version_match(&new, &old);
    if (status == RW_OK && !take_pieces(document, &old, &new))
        status = RW_NO_MEMORY;
    session->lets_errors_in = true;
    session->was_sound = false;
    rw_roster_free(&old.roster);
    rw_version_free(&new);
    rw_source_free(&source);
    return status;
}

static rw_status merge_into_document(rw_session *session, const rw_blob blobs[3],
                                     uint32_t *conflicts) {
    if (rw_blob_equal(blobs[0], blobs[1]) || rw_blob_equal(blobs[0], blobs[2]))
        return replace_document(session, blobs[rw_blob_equal(blobs[0], blobs[1]) ? 2 : 1]);
    rw_source sources[3];
    rw_buffer merged = {.allocator = session->allocator};
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(sources); i++) {
        sources[i] =
            (rw_source){session->allocator, &session->diagnostics, .name = session->shown_path};
        status = status == RW_OK ? rw_source_set_text(&sources[i], blobs[i].bytes, blobs[i].size)
                                 : status;
    }
    if (status == RW_OK)
        status =
            rw_merge(session->library, (rw_merge_sources){&sources[0], &sources[1], &sources[2]},
                     session->shown_path, &merged, conflicts);
    if (status == RW_OK)
        status =
            replace_document(session, (rw_blob){(char *)rw_buffer_text(&merged), merged.length});
    for (size_t i = 0; i < RW_COUNT(sources); i++)
        rw_source_free(&sources[i]);
    rw_buffer_free(&merged);
    return status;
}

/* Whether the file's time differs from the last look; false at the first. */
static bool has_changed(rw_session *session, const char *path) {
    char full[RW_PATH_SIZE];
    rw_file_info info = {0};
    if (rw_path_join(session->shelf.root, path, full))
        session->shelf.disk.stat(session->shelf.disk.user, full, &info);
    uint32_t version = (uint32_t)info.version;
    uint32_t *known = rw_map_get(&session->versions, path, strlen(path));
    bool differs = known && *known != version;
    const char *key = known ? NULL : rw_arena_string(&session->arena, path);
    if (known)
        *known = version;
    else if (key)
        rw_map_put(session->allocator, &session->versions, key, strlen(key), version);
    return differs;
}

static void follow_other_files(rw_session *session) {
    static const char *const settings[] = {"project.toml", "project.ron"};
    char folder[RW_PATH_SIZE];
    rw_listing schemas = {0};
    rw_arena_reset(&session->scratch);
    if (rw_path_join(session->shelf.root, "components", folder))
        rw_folder_list(&session->shelf.disk, &session->scratch, folder, &schemas);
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
    /* A schema that is broken on the disk leaves the old engine, and its world, as they were. */
    if (rw_mirror_update(session, true) == RW_INVALID && session->engine == old)
        session->world_is_stale = false;
}

rw_absorption rw_session_absorb(rw_session *session) {
    rw_shelved *file = session->file;
    bool is_first_look = !rw_map_get(&session->versions, file->path, strlen(file->path));
    follow_other_files(session);
    rw_blob disk;
    if ((!has_changed(session, file->path) && !is_first_look) ||
        rw_shelf_read_disk(&session->shelf, file->path, &disk) != RW_OK)
        return RW_ABSORBED_NOTHING;
    if (!disk.bytes || rw_blob_equal(disk, file->saved) || rw_blob_hash(disk) == file->attempt) {
        rw_free(session->allocator, disk.bytes);
        return RW_ABSORBED_NOTHING;
    }
    bool was_modified = rw_session_is_modified(session);
    uint32_t conflicts = 0;
    rw_mark start = rw_command_begin(session);
    rw_status status = rw_session_publish(session);
    if (status == RW_OK)
        status = merge_into_document(
            session, (rw_blob[]){file->saved, was_modified ? file->now : file->saved, disk},
            &conflicts);
    if (rw_command_end(session, start, "Change on disk", status) != RW_OK) {
        rw_free(session->allocator, disk.bytes);
        return RW_ABSORBED_FAILURE;
    }
    rw_shelf_set_saved(&session->shelf, file, disk);
    session->published = UINT64_MAX;
    session->saved_serial = was_modified ? UINT64_MAX : rw_session_serial(session);
    if (!was_modified)
        return RW_ABSORBED_RELOAD;
    return conflicts ? RW_ABSORBED_CONFLICTS : RW_ABSORBED_MERGE;
}

static rw_status keep_theirs(rw_session *session, const char *path, rw_blob theirs) {
    const rw_files *disk = &session->shelf.disk;
    const char *copy =
        rw_arena_format(&session->scratch, "%s/%s.theirs", session->shelf.root, path);
    for (int number = 2; copy && rw_file_is(disk, copy, RW_FILE_REGULAR); number++)
        copy =
            rw_arena_format(&session->scratch, "%s/%s.theirs%d", session->shelf.root, path, number);
    return copy ? rw_file_replace(disk, copy, theirs.bytes, theirs.size) : RW_NO_MEMORY;
}

rw_status rw_session_set_aside(rw_session *session) {
    rw_status status = rw_session_publish(session);
    for (uint32_t i = 0; i < session->shelf.files.count && status == RW_OK; i++) {
        rw_shelved *file = session->shelf.files.items[i];
        rw_blob disk = {0};
        status = file->is_unsaved ? rw_shelf_read_disk(&session->shelf, file->path, &disk) : RW_OK;
        if (status == RW_OK && disk.bytes && !rw_blob_equal(disk, file->saved))
            status = keep_theirs(session, file->path, disk);
        if (status == RW_OK && file->is_unsaved)
            rw_shelf_set_saved(&session->shelf, file, disk);
        else
            rw_free(session->allocator, disk.bytes);
    }
    return status == RW_OK ? RW_OK
                           : rw_refuse(session, (rw_node){0}, "cannot keep the other version: %s",
                                       rw_status_text(status));
}

/* A rescue is three blobs for each file: its path, its old contents and its new. A blob is its
 * size plus 1, or 0 for no file; and then its bytes. The hash of them all comes last. */

static void write_blob(rw_buffer *out, const char *bytes, size_t size) {
    uint64_t mark = bytes ? size + 1 : 0;
    rw_buffer_add(out, &mark, sizeof mark);
    rw_buffer_add(out, bytes, bytes ? size + 1 : 0);
}

rw_status rw_session_write_rescue(rw_session *session, rw_buffer *out) {
    rw_status status = rw_session_publish(session);
    for (uint32_t i = 0; i < session->shelf.files.count; i++) {
        const rw_shelved *file = session->shelf.files.items[i];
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

/* Another file that has changed since counts as changed on the disk, so that a save asks. */
static rw_status rescue_file(rw_session *session, const char *path, rw_blob old, rw_blob new) {
    uint32_t conflicts;
    if (strcmp(path, session->file->path) == 0)
        return merge_into_document(session, (rw_blob[]){old, new, session->file->now}, &conflicts);
    rw_status status = rw_session_put_file(session, path, new.bytes, new.size);
    rw_shelved *file = rw_shelf_find(&session->shelf, path);
    if (status != RW_OK || rw_blob_equal(file->saved, old) || rw_blob_equal(file->saved, new))
        return status;
    if (!rw_blob_copy(session->allocator, old.bytes, old.size, &old))
        return RW_NO_MEMORY;
    rw_shelf_set_saved(&session->shelf, file, old);
    return RW_OK;
}

rw_status rw_session_rescue(rw_session *session, const char *bytes, size_t size) {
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
        status = is_whole ? rescue_file(session, blobs[0].bytes, blobs[1], blobs[2]) : status;
    }
    if (!is_whole)
        status = rw_refuse(session, (rw_node){0}, "the record of the unsaved edits is damaged");
    return rw_command_end(session, start, "Recover unsaved edits", status);
}
