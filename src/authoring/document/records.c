/* Adds, moves and removes a document's records, so that the file still parses and looks right. */
#include "authoring/document/convert.h"
#include "core/text/characters.h"
#include "core/text/splice.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

static bool ends_line(rw_span text) {
    return text.end > text.start && text.end[-1] == '\n';
}

static bool is_blank_line(const char *at) {
    return rw_line_break(rw_skip(at, RW_CLASS_BLANK)) > 0;
}

/* That of the first record with lines of its own. */
static rw_span usual_indent(const rw_document *document) {
    static const char spaces[] = "    ";
    const rw_piece *first = rw_next_record(&document->head);
    if (!first || !ends_line(first->previous->text))
        return (rw_span){spaces, spaces + (document->has_headers ? 0 : strlen(spaces))};
    const char *end = rw_skip(first->text.start, RW_CLASS_SPACE);
    return (rw_span){rw_line_start(first->text.start, end), end};
}

void rw_document_format(const rw_document *document, const rw_value *record, const char *comments,
                        rw_buffer *out) {
    rw_buffer plain = {.allocator = out->allocator};
    rw_buffer_add_text(&plain, comments);
    rw_write_record(&plain, document->syntax, document->has_headers, record);
    rw_span indent = usual_indent(document);
    rw_buffer_add(out, indent.start, rw_span_length(indent));
    rw_add_lines(out, rw_buffer_text(&plain), document->newline, indent);
    out->failed |= plain.failed;
    rw_buffer_free(&plain);
}

static rw_status splice_text(rw_document *document, rw_piece *piece, size_t offset,
                             const char *added) {
    rw_buffer text = {.allocator = document->arena.allocator};
    rw_buffer_add(&text, piece->text.start, offset);
    rw_buffer_add_text(&text, added);
    rw_buffer_add(&text, piece->text.start + offset, rw_span_length(piece->text) - offset);
    bool fine = !text.failed && rw_document_set_text(document, piece, rw_buffer_span(&text));
    rw_buffer_free(&text);
    return fine ? RW_OK : RW_NO_MEMORY;
}

/* The end of the last token that is no comment. */
static const char *end_of_content(rw_syntax syntax, rw_span text) {
    const char *end = text.start;
    for (const char *at = text.start, *next; at < text.end; at = next) {
        next = rw_skip_token(syntax, at);
        if (rw_skip_comment(syntax, at) == at && !rw_is(*at, RW_CLASS_SPACE) && rw_is_ascii(*at))
            end = next;
    }
    return end;
}

static rw_status give_comma(rw_document *document, rw_piece *piece) {
    while (piece->kind == RW_PIECE_NOTE)
        piece = piece->previous;
    if (document->has_headers || piece->kind != RW_PIECE_RECORD)
        return RW_OK;
    const char *end = end_of_content(document->syntax, piece->text);
    return end[-1] == ',' ? RW_OK
                          : splice_text(document, piece, (size_t)(end - piece->text.start), ",");
}

static rw_status end_line(rw_document *document, rw_piece *piece) {
    size_t length = rw_span_length(piece->text);
    return length == 0 || ends_line(piece->text)
               ? RW_OK
               : splice_text(document, piece, length, document->newline);
}

static bool wants_blank_line(const rw_document *document, const rw_piece *record) {
    const rw_piece *previous = record->previous;
    if (!document->has_headers || is_blank_line(record->text.start) ||
        previous->text.start == previous->text.end)
        return false;
    bool follows_first = previous == document->head.next;
    return previous->kind != RW_PIECE_RECORD || follows_first ||
           is_blank_line(previous->text.start);
}

rw_status rw_document_punctuate(rw_document *document, rw_piece *record) {
    bool is_last = !record->next->next && record->next->text.start == record->next->text.end;
    rw_status status = rw_next_record(record) ? give_comma(document, record) : RW_OK;
    return status == RW_OK && document->has_headers && !is_last ? end_line(document, record)
                                                                : status;
}

static rw_status link_record(rw_document *document, rw_piece *record, rw_piece *previous) {
    rw_status status = give_comma(document, previous);
    if (status == RW_OK && (document->has_headers || ends_line(record->text)))
        status = end_line(document, previous);
    if (status == RW_OK && !rw_document_link(document, record, previous))
        status = RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_document_punctuate(document, record);
    if (status == RW_OK && wants_blank_line(document, record))
        status = splice_text(document, record, 0, document->newline);
    return status;
}

rw_status rw_document_insert_note(rw_document *document, rw_span text, rw_piece *previous,
                                  rw_piece **note) {
    rw_status status = end_line(document, previous);
    rw_piece *made = rw_document_new_piece(document, RW_PIECE_NOTE, text);
    if (status != RW_OK || !made || !rw_document_link(document, made, previous))
        return RW_NO_MEMORY;
    *note = made;
    return RW_OK;
}

/* A RON scene need not have a list until its first node. */
static rw_status give_list(rw_document *document) {
    rw_excerpt top;
    rw_excerpt_start(&top, document);
    rw_status status = rw_excerpt_open(&top, NULL);
    rw_value *root = top.fields.record;
    if (status == RW_OK && root->kind != RW_VALUE_TABLE)
        *root = (rw_value){.kind = RW_VALUE_TABLE, .tag = "Scene"};
    if (status == RW_OK)
        rw_value_put(root, "nodes", rw_value_new(top.fields.arena, RW_VALUE_ARRAY));
    rw_span text;
    if (status == RW_OK)
        status = rw_excerpt_spell(&top, &text);
    if (status == RW_OK) {
        const char *cut = text.start + rw_value_get(top.editor.root, "nodes")->end - 1;
        if (!rw_document_set_text(document, &document->head, (rw_span){text.start, cut}) ||
            !rw_document_set_text(document, &document->tail, (rw_span){cut, text.end}))
            status = RW_NO_MEMORY;
    }
    rw_excerpt_free(&top);
    return status;
}

static rw_piece *last_piece(rw_document *document) {
    return document->tail.previous;
}

rw_status rw_document_insert(rw_document *document, rw_span text, rw_piece *previous,
                             rw_piece **record) {
    bool lacks_list =
        !document->has_headers && document->tail.text.start == document->tail.text.end;
    rw_status status = lacks_list ? give_list(document) : RW_OK;
    if (status != RW_OK)
        return status;
    *record = rw_document_new_piece(document, RW_PIECE_RECORD, text);
    return *record ? link_record(document, *record, previous ? previous : last_piece(document))
                   : RW_NO_MEMORY;
}

rw_status rw_document_space_first(rw_document *document) {
    rw_piece *first = document->head.next;
    if (!document->has_headers || first->kind != RW_PIECE_RECORD)
        return RW_OK;
    bool opens_file = document->head.text.start == document->head.text.end;
    if (opens_file != is_blank_line(first->text.start))
        return RW_OK;
    if (!opens_file)
        return splice_text(document, first, 0, document->newline);
    rw_span rest = {rw_rest_of_line(RW_SYNTAX_TOML, first->text.start), first->text.end};
    return rw_document_set_text(document, first, rest) ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_document_remove(rw_document *document, rw_piece *record) {
    bool opened_file =
        record->previous == &document->head && document->head.text.start == document->head.text.end;
    rw_status status = rw_document_evict_guests(document, record);
    if (status == RW_OK && !rw_document_unlink(document, record))
        return RW_NO_MEMORY;
    return status == RW_OK && opened_file ? rw_document_space_first(document) : status;
}

rw_status rw_document_move(rw_document *document, rw_piece *record, rw_piece *previous) {
    previous = previous ? previous : last_piece(document);
    if (previous == record || previous == record->previous)
        return RW_OK;
    rw_status status = rw_document_remove(document, record);
    return status == RW_OK ? link_record(document, record, previous) : status;
}

/* Guests */

typedef struct section {
    const char *start;
    bool is_own;
} section;

typedef struct sections {
    const rw_allocator *allocator;
    const char *text;
    RW_ARRAY(section) found;
    bool failed;
} sections;

/* Each starts with the blank lines above it. */
static void find_sections(sections *all, const rw_value *value, bool is_own) {
    if (value->kind == RW_VALUE_TABLE && value->style == RW_STYLE_HEADER) {
        const char *start = rw_toml_section(all->text, value).start;
        while (start > all->text && is_blank_line(rw_line_start(all->text, start - 1)))
            start = rw_line_start(all->text, start - 1);
        all->failed |= !rw_array_push(all->allocator, &all->found, (section){start, is_own});
    }
    for (const rw_value *member = value->first; member; member = member->next) {
        if (member->style != RW_STYLE_PLAIN)
            find_sections(all, member, is_own);
    }
}

RW_COMPARE_BY(compare_sections, section, start)

/* Sorts the record's text into that of its guests, and its own. */
static bool sort_sections(const rw_excerpt *excerpt, rw_buffer texts[2]) {
    const rw_source *source = &excerpt->editor.source;
    sections all = {.allocator = source->allocator, .text = source->text};
    for (const rw_value *member = excerpt->editor.root->first; member; member = member->next)
        find_sections(&all, member, strcmp(member->key, "nodes") == 0);
    rw_sort(all.found.items, all.found.count, sizeof(section), compare_sections);
    for (uint32_t i = 0; i < all.found.count; i++) {
        const section *part = &all.found.items[i];
        const char *start = i == 0 ? source->text : part->start;
        const char *end = i + 1 < all.found.count ? part[1].start : source->text + source->length;
        rw_buffer_add(&texts[part->is_own], start, (size_t)(end - start));
    }
    rw_array_free(all.allocator, &all.found);
    if (!ends_line(rw_buffer_span(&texts[1])))
        rw_buffer_add_text(&texts[1], excerpt->document->newline);
    return !all.failed && !texts[0].failed && !texts[1].failed;
}

static rw_status evict(rw_document *document, rw_piece *record) {
    rw_buffer texts[2] = {{.allocator = document->arena.allocator},
                          {.allocator = document->arena.allocator}};
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, document);
    rw_status status = rw_excerpt_open(&excerpt, record);
    if (status == RW_OK && !sort_sections(&excerpt, texts))
        status = RW_NO_MEMORY;
    if (status == RW_OK) {
        rw_piece *frame =
            rw_document_new_piece(document, RW_PIECE_FRAME, rw_buffer_span(&texts[0]));
        if (frame && rw_document_set_text(document, record, rw_buffer_span(&texts[1])) &&
            rw_document_link(document, frame, record))
            record->has_guests = false;
        else
            status = RW_NO_MEMORY;
    }
    rw_excerpt_free(&excerpt);
    rw_buffer_free(&texts[0]);
    rw_buffer_free(&texts[1]);
    return status;
}

rw_status rw_document_evict_guests(rw_document *document, rw_piece *record) {
    if (record)
        return record->has_guests ? evict(document, record) : RW_OK;
    rw_status status = RW_OK;
    for (rw_piece *piece = &document->head; document->is_scattered && piece && status == RW_OK;
         piece = piece->next)
        status = piece->has_guests ? evict(document, piece) : RW_OK;
    return status;
}
