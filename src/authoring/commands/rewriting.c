#include "authoring/commands/rewriting.h"

#include "core/base/path.h"
#include "core/text/characters.h"

bool rw_retext(rw_fields *fields, rw_value *value, const char *text) {
    uint8_t some = value->style & RW_STYLE_SOME;
    if (!text)
        return false;
    rw_value_assign(value, rw_value_new_string(fields->arena, text));
    value->style = some;
    return true;
}

const char *rw_project_file_path(const rw_session *session) {
    char full[RW_PATH_SIZE];
    bool is_ron = rw_library_locate(session->library, "project.toml", full) == RW_NOT_FOUND &&
                  rw_library_locate(session->library, "project.ron", full) != RW_NOT_FOUND;
    return is_ron ? "project.ron" : "project.toml";
}

static rw_status read_source(rw_session *session, const char *path, rw_diagnostics *diagnostics,
                             rw_source *source) {
    char full[RW_PATH_SIZE];
    *source = (rw_source){session->allocator, diagnostics, .name = ""};
    if (!rw_path_join(session->unsaved.root, path, full))
        return RW_LIMIT;
    source->name = rw_arena_string(&session->scratch, full);
    return source->name ? rw_source_read(source, &session->world->files, full) : RW_NO_MEMORY;
}

rw_status rw_data_file_open(rw_data_file *file, rw_session *session, const char *path,
                            rw_diagnostics *diagnostics) {
    rw_source source;
    rw_status status = read_source(session, path, diagnostics, &source);
    const char *text = status == RW_OK ? source.text : "";
    rw_text_editor_start(&file->editor, session->allocator, rw_detect_syntax(&source),
                         rw_line_ending(text));
    file->editor.source.diagnostics = diagnostics;
    file->editor.source.name = source.name;
    file->encoding = source.encoding;
    if (status == RW_OK || status == RW_NOT_FOUND)
        status = rw_text_editor_open(&file->editor, text, source.length);
    else if (status != RW_INVALID && status != RW_NO_MEMORY)
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = source.name},
                  "cannot read the file: %s", rw_library_failure_text(status));
    rw_source_free(&source);
    if (status != RW_OK)
        return status;
    file->fields = (rw_fields){session->library, &file->editor.arena, file->editor.syntax,
                               RW_SUBJECT_DATA, .record = rw_text_editor_edit(&file->editor)};
    return rw_fields_list(&file->fields) ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_data_file_encode(rw_data_file *file, rw_buffer *out) {
    rw_status status = rw_text_editor_commit(&file->editor);
    if (status == RW_OK)
        rw_encode_text(out, file->encoding, file->editor.source.text, file->editor.source.length);
    return status == RW_OK && out->failed ? RW_NO_MEMORY : status;
}

static rw_status rewrite_excerpt(rw_rewriting *job, rw_excerpt *excerpt, rw_piece *record) {
    rw_status status = rw_excerpt_open(excerpt, record);
    if (status == RW_OK && job->change(job, &excerpt->fields))
        return rw_excerpt_commit(excerpt);
    return excerpt->editor.arena.failed ? RW_NO_MEMORY : status;
}

/* Guests move only if that has been of use. */
static rw_status rewrite_top(rw_rewriting *job, rw_excerpt *excerpt) {
    rw_document *document = excerpt->document;
    uint32_t before = document->log.count;
    rw_status status = rw_document_evict_guests(document, NULL);
    uint32_t evicted = document->log.count;
    if (status == RW_OK)
        status = rewrite_excerpt(job, excerpt, NULL);
    for (bool was_idle = document->log.count == evicted; was_idle && document->log.count > before;)
        rw_document_toggle(document, &document->log.items[--document->log.count]);
    return status;
}

static rw_status rewrite_document(rw_rewriting *job, rw_document *document) {
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, document);
    rw_status status = rewrite_top(job, &excerpt);
    for (rw_piece *record = &document->head; status == RW_OK && (record = rw_next_record(record));)
        status = rewrite_excerpt(job, &excerpt, record);
    rw_excerpt_free(&excerpt);
    return status;
}

static rw_status rewrite_scene(rw_rewriting *job, rw_diagnostics *diagnostics, rw_buffer *out) {
    rw_session *session = job->session;
    rw_document document = {session->library, .arena.allocator = session->allocator};
    rw_source source;
    rw_status status = read_source(session, job->path, diagnostics, &source);
    if (status == RW_OK)
        status = rw_document_read(&document, &source);
    if (status == RW_OK)
        status = rewrite_document(job, &document);
    if (status == RW_OK && document.log.count > 0 && document.is_imported)
        rw_report(&session->diagnostics, RW_WARNING, (rw_location){source.name, 1, 1},
                  "this file mentions '%s', but is in another engine's dialect, which Rowan does "
                  "not write",
                  job->sought);
    else if (status == RW_OK && document.log.count > 0)
        rw_document_encode(&document, out);
    rw_document_free(&document);
    rw_source_free(&source);
    return status;
}

static rw_status rewrite_data(rw_rewriting *job, rw_diagnostics *diagnostics, rw_buffer *out) {
    rw_data_file file;
    rw_status status = rw_data_file_open(&file, job->session, job->path, diagnostics);
    if (status == RW_OK && job->change(job, &file.fields))
        status = rw_data_file_encode(&file, out);
    rw_text_editor_free(&file.editor);
    return status;
}

static bool may_hold_sought(rw_rewriting *job) {
    rw_diagnostics unheard = {0};
    rw_source source;
    read_source(job->session, job->path, &unheard, &source);
    bool may = source.text && memmem(source.text, source.length, job->sought, strlen(job->sought));
    rw_source_free(&source);
    return may;
}

static rw_status rewrite_text(rw_rewriting *job, rw_buffer *out) {
    rw_diagnostics unheard = {0};
    rw_status (*rewrite)(rw_rewriting *, rw_diagnostics *, rw_buffer *) =
        job->role == RW_ROLE_SCENE ? rewrite_scene : rewrite_data;
    rw_status status = rewrite(job, &unheard, out);
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status;
    if (!may_hold_sought(job))
        return RW_OK;
    rewrite(job, &job->session->diagnostics, out);
    return rw_refuse(job->session, (rw_node){0},
                     "'%s' mentions '%s', but cannot be rewritten; mend it first", job->path,
                     job->sought);
}

/* Strings and words, as Lua and the languages like C both write them. */
static rw_span next_word(const char **at, bool *is_string) {
    for (const char *start = *at; *start; start++) {
        if (strncmp(start, "--", 2) == 0 || strncmp(start, "//", 2) == 0) {
            start += strcspn(start, "\n") - 1;
            continue;
        }
        *is_string = *start == '"' || *start == '\'';
        const char *end = *is_string
                              ? start + 1 + strcspn(start + 1, *start == '"' ? "\"\n" : "'\n")
                              : rw_skip(start, RW_CLASS_WORD);
        if (end > start) {
            *at = end + (*is_string && *end);
            return (rw_span){start + *is_string, end};
        }
    }
    return (rw_span){0};
}

static rw_status list_mentions(rw_rewriting *job) {
    rw_diagnostics unheard = {0};
    rw_source source;
    rw_status status = read_source(job->session, job->path, &unheard, &source);
    source.diagnostics = &job->session->diagnostics;
    const char *at = status == RW_OK ? source.text : "";
    bool is_string;
    for (rw_span word; (word = next_word(&at, &is_string)).start;) {
        char text[RW_PATH_SIZE];
        size_t length = rw_span_length(word) < RW_PATH_SIZE ? rw_span_length(word) : 0;
        *(char *)mempcpy(text, word.start, length) = '\0';
        if (*text && job->is_mention(job, text, is_string))
            rw_source_report(&source, RW_WARNING, (uint32_t)(word.start - source.text),
                             "this script mentions '%s', and has not been changed", text);
    }
    rw_source_free(&source);
    return status == RW_NO_MEMORY ? status : RW_OK;
}

static rw_status rewrite_file(rw_rewriting *job, rw_buffer *out) {
    rw_session *session = job->session;
    if (strcmp(job->path, session->file->path) == 0)
        return RW_OK;
    job->role = rw_inventory_role(session->engine, job->path);
    if (job->role == RW_ROLE_SCRIPT)
        return job->is_mention ? list_mentions(job) : RW_OK;
    rw_status status =
        job->change_other && job->role >= RW_ROLE_DATA ? job->change_other(job, out) : RW_OK;
    return status == RW_OK && out->length == 0 && job->role != RW_ROLE_OTHER
               ? rewrite_text(job, out)
               : status;
}

static rw_status keep_result(rw_rewriting *job, const rw_buffer *bytes) {
    rw_session *session = job->session;
    rw_side_change result;
    if (bytes->length == 0 || bytes->failed)
        return bytes->failed ? RW_NO_MEMORY : RW_OK;
    rw_status status = rw_unsaved_open(&session->unsaved, job->path, &result.file);
    if (status != RW_OK ||
        !rw_array_reserve(session->allocator, &job->results, job->results.count + 1) ||
        !rw_blob_copy(session->allocator, bytes->bytes, bytes->length, &result.other))
        return status == RW_OK ? RW_NO_MEMORY : status;
    job->results.items[job->results.count++] = result;
    return RW_OK;
}

rw_status rw_rewrite_project(rw_rewriting *job) {
    rw_session *session = job->session;
    rw_buffer bytes = {.allocator = session->allocator};
    rw_listing paths;
    rw_status status = rw_inventory_list(session->engine, &session->scratch, &paths);
    for (uint32_t i = 0; i < paths.count && status == RW_OK; i++) {
        job->path = paths.names[i];
        rw_session_progress(session, "Rewriting the project's files", i, paths.count);
        rw_buffer_clear(&bytes);
        status = rewrite_file(job, &bytes);
        status = status == RW_OK ? keep_result(job, &bytes) : status;
    }
    job->path = session->file->path;
    job->role = RW_ROLE_SCENE;
    if (status == RW_OK)
        status = rewrite_document(job, &session->document);
    for (uint32_t i = 0; i < job->results.count; i++) {
        const rw_side_change *result = &job->results.items[i];
        if (status == RW_OK)
            status = rw_session_put_file(session, result->file->path, result->other.bytes,
                                         result->other.size);
        rw_free(session->allocator, result->other.bytes);
    }
    rw_array_free(session->allocator, &job->results);
    rw_buffer_free(&bytes);
    session->prefabs_are_stale = true;
    return status;
}
