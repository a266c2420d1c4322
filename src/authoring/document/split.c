/* Cuts a file into a document's pieces. */
#include "authoring/document/convert.h"
#include "core/scene/dialects/import.h"
#include "core/text/characters.h"
#include "core/text/splice.h"

typedef struct splitter {
    rw_document *document;
    const char *text;      /* the document's copy */
    const char *unclaimed; /* the end of the last piece */
    bool is_imported;
} splitter;

static bool append(splitter *split, rw_piece_kind kind, const char *end) {
    rw_document *document = split->document;
    rw_piece piece = {.text = {split->unclaimed, end}, .kind = kind};
    split->unclaimed = end;
    if (kind != RW_PIECE_RECORD && document->record_count == 0) {
        document->head.text.end = end;
        return true;
    }
    rw_piece_change change = {.piece = rw_arena_copy(&document->arena, &piece, sizeof piece),
                              .previous = document->tail.previous};
    if (change.piece)
        rw_document_toggle(document, &change);
    return change.piece != NULL;
}

/* A record that shares its first line still owns the rest of its last. */
static void finish_line(splitter *split, const char *limit) {
    rw_piece *last = split->document->tail.previous;
    if (last->kind != RW_PIECE_RECORD || split->unclaimed[-1] == '\n')
        return;
    const char *end = rw_rest_of_line(split->document->syntax, split->unclaimed);
    if (end && end <= limit) {
        last->text.end = end;
        split->unclaimed = end;
    }
}

/* The blank lines above a record are its own. What is above those stays when it goes. */
static bool claim_gap(splitter *split, const char *end) {
    finish_line(split, end);
    const char *last = end;
    while (last > split->unclaimed && rw_is(last[-1], RW_CLASS_SPACE))
        last--;
    if (last == split->unclaimed)
        return true;
    const char *line_end = memchr(last, '\n', (size_t)(end - last));
    bool has_tables =
        split->document->has_headers && rw_skip_to(RW_SYNTAX_TOML, split->unclaimed, "[") < end;
    split->document->is_scattered |= has_tables && split->document->record_count > 0;
    return append(split, has_tables ? RW_PIECE_FRAME : RW_PIECE_NOTE,
                  line_end ? line_end + 1 : last);
}

static rw_status on_record(void *user, const rw_record *record) {
    splitter *split = user;
    rw_document *document = split->document;
    split->is_imported = rw_is_imported_node(record);
    if (split->is_imported)
        return RW_EXISTS;
    document->has_headers =
        document->syntax == RW_SYNTAX_TOML && record->value->style == RW_STYLE_HEADER;
    const char *end = split->text + record->end;
    if (record->scattered)
        end = rw_rest_of_line(RW_SYNTAX_TOML, split->text + rw_toml_deep_end(record->value));
    if (!claim_gap(split, split->text + record->start) || !append(split, RW_PIECE_RECORD, end))
        return RW_NO_MEMORY;
    document->tail.previous->has_guests = record->scattered;
    document->is_scattered |= record->scattered;
    return RW_OK;
}

/* With no record to cut at, the cut is inside the empty list, or at the end. */
static void cut_empty_file(splitter *split, const rw_value *root, const char *end) {
    rw_document *document = split->document;
    const rw_value *list = root->kind == RW_VALUE_ARRAY ? root : rw_value_get(root, "nodes");
    bool has_list = list && list->kind == RW_VALUE_ARRAY && split->text[list->end - 1] == ']';
    document->has_headers = document->syntax == RW_SYNTAX_TOML && !has_list;
    if (has_list) {
        const char *closing = split->text + list->end - 1;
        end = rw_begins_line(split->text, closing) ? rw_line_start(split->text, closing) : closing;
    }
    append(split, RW_PIECE_FRAME, end);
}

static rw_status check_top(rw_source *source, const rw_value *root) {
    const rw_value *format = rw_value_get(root, "format");
    const rw_value *nodes = root->kind == RW_VALUE_ARRAY ? root : rw_value_get(root, "nodes");
    const char *fault = NULL;
    const rw_value *at = root;
    if (format && format->kind == RW_VALUE_INT && format->integer > RW_SCENE_FORMAT) {
        fault = "the format is newer than this Rowan, which reads format 1";
        at = format;
    } else if (nodes && !rw_value_is_none(nodes) &&
               (nodes->kind != RW_VALUE_ARRAY || nodes->first)) {
        fault = "nodes: expected a list; in TOML each node starts with [[nodes]]";
        at = nodes;
    } else if ((!rw_value_has_members(root) && root->kind != RW_VALUE_NULL) ||
               (root->tag && !rw_same_name(root->tag, "Scene"))) {
        fault = "not a scene: expected Scene(nodes: [...]), or a list of nodes";
    }
    if (fault)
        rw_source_report(source, RW_ERROR, at->start, "%s", fault);
    return fault ? RW_INVALID : RW_OK;
}

/* RW_EXISTS if the file is in another dialect. */
static rw_status split_source(rw_document *document, rw_source *source, rw_syntax syntax) {
    rw_document_free(document);
    const char *text = rw_arena_text(&document->arena, source->text, source->length);
    if (!text)
        return RW_NO_MEMORY;
    document->syntax = syntax;
    document->encoding = source->encoding;
    document->newline = rw_line_ending(text);
    document->head = (rw_piece){.next = &document->tail, .text = {text, text}};
    document->tail = (rw_piece){.previous = &document->head, .order = UINT64_MAX};

    splitter split = {document, text, text, false};
    rw_parse_options options = {rw_node_lists, on_record, &split};
    rw_arena arena = {.allocator = document->arena.allocator};
    rw_value *root = NULL;
    rw_status status = rw_parse(source, syntax, &options, &arena, &root);
    if (status == RW_OK)
        status = rw_is_imported_scene(root) ? RW_EXISTS : check_top(source, root);
    if (status == RW_OK && document->record_count == 0)
        cut_empty_file(&split, root, text + source->length);
    finish_line(&split, text + source->length);
    document->tail.text = (rw_span){split.unclaimed, text + source->length};
    rw_arena_free(&arena);
    return status;
}

/* RON allows it in strings and comments, but there is no finding one's way around it. */
static rw_status refuse_zero_byte(rw_source *source) {
    size_t length = strlen(source->text);
    if (length == source->length)
        return RW_OK;
    rw_source_report(source, RW_ERROR, (uint32_t)length,
                     "the file holds the control character U+0000");
    return RW_INVALID;
}

rw_status rw_document_read_text(rw_document *document, rw_syntax syntax, rw_span text) {
    rw_diagnostics unheard = {0};
    rw_source source = {
        .allocator = document->arena.allocator, .diagnostics = &unheard, .name = ""};
    rw_status status = rw_source_set_text(&source, text.start, rw_span_length(text));
    if (status == RW_OK)
        status = refuse_zero_byte(&source);
    if (status == RW_OK)
        status = split_source(document, &source, syntax);
    rw_source_free(&source);
    return status == RW_EXISTS ? RW_INVALID : status;
}

rw_status rw_document_read(rw_document *document, rw_source *source) {
    rw_syntax syntax = rw_detect_syntax(source);
    rw_status status = refuse_zero_byte(source);
    if (status == RW_OK)
        status = split_source(document, source, syntax);
    if (status != RW_EXISTS)
        return status;
    rw_buffer native = {.allocator = document->arena.allocator};
    status = rw_convert(document->library, source, (rw_conversion){.syntax = syntax}, &native);
    if (status == RW_OK)
        status = rw_document_read_text(document, syntax, rw_buffer_span(&native));
    document->is_imported = true;
    rw_buffer_free(&native);
    return status;
}
