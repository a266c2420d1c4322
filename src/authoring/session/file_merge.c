#include "authoring/session/file_merge.h"

#include "authoring/check/inventory.h"
#include "authoring/merge/compare.h"
#include "authoring/merge/matching.h"
#include "core/base/path.h"

/* Each record that both have keeps its piece, and so its node. */
static bool take_pieces(rw_document *document, const rw_version *old, const rw_version *new) {
    bool fine = true;
    for (rw_piece *piece = document->head.next; fine && piece->next; piece = piece->next)
        fine = piece->kind == RW_PIECE_RECORD || rw_document_unlink(document, piece);
    for (uint32_t i = 1; fine && i <= old->node_index.count; i++)
        fine = new->of_base[i] || rw_document_unlink(document, old->node_index.nodes[i].record);
    rw_piece *previous = &document->head;
    uint32_t index = 0;
    for (const rw_piece *given = new->document.head.next; fine && given->next;
         given = given->next) {
        uint32_t kept = given->kind == RW_PIECE_RECORD ? new->in_base[++index] : 0;
        rw_piece *piece = kept ? old->node_index.nodes[kept].record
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
        status = rw_node_index_read(&old.node_index, document);
    if (status == RW_OK)
        status = rw_node_index_read(&new.node_index, &new.document);
    if (status == RW_OK)
        status = rw_version_match(&new, &old);
    if (status == RW_OK && !take_pieces(document, &old, &new))
        status = RW_NO_MEMORY;
    session->was_sound = false;
    rw_node_index_free(&old.node_index);
    rw_version_free(&new);
    rw_source_free(&source);
    return status;
}

static rw_status merge_by_keys(rw_session *session, const char *path, const rw_blob blobs[3],
                               rw_diagnostics *diagnostics, uint32_t *conflicts, rw_buffer *out) {
    char name[RW_PATH_SIZE] = "";
    rw_path_join(session->unsaved.root, path, name);
    rw_source sources[3];
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(sources); i++) {
        sources[i] = (rw_source){session->allocator, diagnostics, .name = name};
        if (status == RW_OK)
            status = rw_source_set_text(&sources[i], blobs[i].bytes ? blobs[i].bytes : "",
                                        blobs[i].size);
    }
    if (status == RW_OK)
        status =
            rw_merge(session->library, (rw_merge_sources){&sources[0], &sources[1], &sources[2]},
                     name, out, conflicts);
    for (size_t i = 0; i < RW_COUNT(sources); i++)
        rw_source_free(&sources[i]);
    return status;
}

static rw_status merge_by_lines(const rw_blob blobs[3], rw_buffer *out) {
    rw_span texts[3];
    for (size_t i = 0; i < RW_COUNT(texts); i++) {
        const char *text = blobs[i].bytes ? blobs[i].bytes : "";
        texts[i] = (rw_span){text, text + blobs[i].size};
        if (memchr(text, 0, blobs[i].size))
            return RW_INVALID;
    }
    rw_buffer_clear(out);
    return rw_merge_lines(texts[0], texts[1], texts[2], false, out) == 0 ? RW_OK : RW_INVALID;
}

/* A file of settings merges as a scene's own keys do, if it can be read as such. */
static rw_status merge_texts(rw_session *session, const rw_file_versions *job, uint32_t *conflicts,
                             rw_buffer *out) {
    const char *path = job->file ? job->file->path : session->file->path;
    if (!job->file || rw_inventory_role(session->engine, path) == RW_ROLE_SCENE)
        return merge_by_keys(session, path, job->blobs, &session->diagnostics, conflicts, out);
    rw_status status =
        rw_path_is_toml_or_ron(path)
            ? merge_by_keys(session, path, job->blobs, &(rw_diagnostics){0}, conflicts, out)
            : RW_INVALID;
    if (status == RW_OK && conflicts && *conflicts > 0)
        rw_report(&session->diagnostics, RW_ERROR, (rw_location){.file = path},
                  "merge conflict: your unsaved edits disagree with a change on the disk");
    return status == RW_OK || status == RW_NO_MEMORY ? status : merge_by_lines(job->blobs, out);
}

rw_status rw_file_versions_merge(rw_session *session, const rw_file_versions *job,
                                 uint32_t *conflicts, rw_blob *merged) {
    const rw_blob *blobs = job->blobs;
    bool is_theirs = rw_blob_equal(blobs[0], blobs[1]) ||
                     (!blobs[1].bytes && conflicts && !rw_blob_equal(blobs[0], blobs[2]));
    *merged = blobs[is_theirs ? 2 : 1];
    if (is_theirs || rw_blob_equal(blobs[0], blobs[2]) || rw_blob_equal(blobs[1], blobs[2]) ||
        !blobs[1].bytes || !blobs[2].bytes)
        return RW_OK;
    rw_buffer text = {.allocator = session->allocator};
    rw_status status = merge_texts(session, job, conflicts, &text);
    *merged = (rw_blob){rw_arena_text(&session->scratch, rw_buffer_text(&text), text.length),
                        text.length};
    status = text.failed || !merged->bytes ? RW_NO_MEMORY : status;
    rw_buffer_free(&text);
    return status;
}

rw_status rw_session_take_contents(rw_session *session, rw_open_file *file, rw_blob contents) {
    session->lets_errors_in = true;
    return file ? rw_session_change_open_file(session, file, contents)
                : replace_document(session, contents);
}

rw_status rw_session_take_merge(rw_session *session, const rw_file_versions *job,
                                uint32_t *conflicts) {
    rw_blob merged;
    rw_status status = rw_file_versions_merge(session, job, conflicts, &merged);
    return status == RW_OK ? rw_session_take_contents(session, job->file, merged) : status;
}
