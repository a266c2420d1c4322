/* Parses one record, or the frames, without the rest of the file. */
#include "authoring/document/document.h"

/* What a record needs around it in order to be a file. */
static const char *opening_of(const rw_document *document) {
    if (document->has_headers)
        return "";
    return document->syntax == RW_SYNTAX_TOML ? "nodes = [\n" : "[\n";
}

static const char *closing_of(const rw_document *document) {
    return document->has_headers ? "" : "\n]";
}

void rw_excerpt_start(rw_excerpt *excerpt, rw_document *document) {
    *excerpt = (rw_excerpt){.document = document};
    rw_text_editor_start(&excerpt->editor, document->arena.allocator, document->syntax,
                         document->newline);
}

void rw_excerpt_free(rw_excerpt *excerpt) {
    rw_text_editor_free(&excerpt->editor);
}

static rw_piece *next_frame(const rw_document *document, const rw_piece *frame) {
    if (!document->is_scattered)
        return frame->next ? (rw_piece *)&document->tail : NULL;
    rw_piece *next = frame->next;
    while (next && next->kind != RW_PIECE_FRAME)
        next = next->next;
    return next;
}

static rw_status open_frames(rw_excerpt *excerpt, rw_buffer *text) {
    const rw_document *document = excerpt->document;
    for (const rw_piece *frame = &document->head; frame; frame = next_frame(document, frame))
        rw_buffer_add(text, frame->text.start, rw_span_length(frame->text));
    rw_status status =
        text->failed ? RW_NO_MEMORY
                     : rw_text_editor_open(&excerpt->editor, rw_buffer_text(text), text->length);
    uint32_t cut = 0;
    for (const rw_piece *frame = &document->head; frame && status == RW_OK;
         frame = next_frame(document, frame)) {
        cut += (uint32_t)rw_span_length(frame->text);
        status = rw_array_push(text->allocator, &excerpt->editor.cuts, cut) ? RW_OK : RW_NO_MEMORY;
    }
    return status;
}

static rw_status open_record(rw_excerpt *excerpt, rw_buffer *text) {
    rw_buffer_add_text(text, opening_of(excerpt->document));
    rw_buffer_add(text, excerpt->record->text.start, rw_span_length(excerpt->record->text));
    rw_buffer_add_text(text, closing_of(excerpt->document));
    return text->failed ? RW_NO_MEMORY
                        : rw_text_editor_open(&excerpt->editor, rw_buffer_text(text), text->length);
}

/* NULL unless the text holds exactly one record. */
static rw_value *value_within(const rw_excerpt *excerpt, const rw_value *root) {
    if (!excerpt->record)
        return (rw_value *)root;
    const rw_value *list = root->kind == RW_VALUE_ARRAY ? root : rw_value_get(root, "nodes");
    return list && list->kind == RW_VALUE_ARRAY && list->count == 1 ? list->first : NULL;
}

rw_status rw_excerpt_parse(rw_excerpt *excerpt, rw_piece *record) {
    rw_buffer text = {.allocator = excerpt->document->arena.allocator};
    excerpt->record = record;
    rw_status status = record ? open_record(excerpt, &text) : open_frames(excerpt, &text);
    rw_buffer_free(&text);
    return status == RW_OK && !rw_excerpt_value(excerpt) ? RW_INVALID : status;
}

rw_status rw_excerpt_open(rw_excerpt *excerpt, rw_piece *record) {
    const rw_document *document = excerpt->document;
    excerpt->fields = (rw_fields){document->library, &excerpt->editor.arena, document->syntax,
                                  .subject = record ? RW_SUBJECT_NODE : RW_SUBJECT_SCENE};
    rw_status status = rw_excerpt_parse(excerpt, record);
    if (status != RW_OK)
        return status;
    if (!rw_text_editor_edit(&excerpt->editor))
        return RW_NO_MEMORY;
    excerpt->fields.record = value_within(excerpt, excerpt->editor.wanted);
    return rw_fields_list(&excerpt->fields) ? RW_OK : RW_NO_MEMORY;
}

const rw_value *rw_excerpt_value(const rw_excerpt *excerpt) {
    return value_within(excerpt, excerpt->editor.root);
}

rw_status rw_excerpt_spell(rw_excerpt *excerpt, rw_span *text) {
    rw_status status = rw_text_editor_commit(&excerpt->editor);
    if (status != RW_OK)
        return status;
    const rw_source *source = &excerpt->editor.source;
    *text = (rw_span){source->text, source->text + source->length};
    if (excerpt->record) {
        text->start += strlen(opening_of(excerpt->document));
        text->end -= strlen(closing_of(excerpt->document));
    }
    return RW_OK;
}

rw_status rw_excerpt_commit(rw_excerpt *excerpt) {
    rw_document *document = excerpt->document;
    rw_span text;
    rw_status status = rw_excerpt_spell(excerpt, &text);
    if (status != RW_OK)
        return status;
    if (excerpt->record)
        return rw_document_set_text(document, excerpt->record, text) ? RW_OK : RW_NO_MEMORY;
    bool had_head = document->head.text.start < document->head.text.end;
    const uint32_t *cut = excerpt->editor.cuts.items;
    rw_span part = {text.start, text.start};
    for (rw_piece *frame = &document->head; frame; frame = next_frame(document, frame)) {
        part = (rw_span){part.end, text.start + *cut++};
        if (!rw_document_set_text(document, frame, part))
            return RW_NO_MEMORY;
    }
    bool has_head = document->head.text.start < document->head.text.end;
    return has_head == had_head ? RW_OK : rw_document_space_first(document);
}
