/* The chain of pieces, and its log. */
#include "authoring/document/document.h"

/* New pieces usually follow each other, so each takes only a little of the room that is left. */
static const uint64_t usual_step = (uint64_t)1 << 30;

void rw_document_free(rw_document *document) {
    rw_array_free(document->arena.allocator, &document->log);
    rw_arena_free(&document->arena);
    *document = (rw_document){.library = document->library, .arena = document->arena};
}

void rw_document_join(const rw_document *document, rw_buffer *out) {
    for (const rw_piece *piece = &document->head; piece; piece = piece->next)
        rw_buffer_add(out, piece->text.start, rw_span_length(piece->text));
}

void rw_document_encode(const rw_document *document, rw_buffer *out) {
    if (document->encoding == RW_ENCODING_UTF8) {
        rw_document_join(document, out);
        return;
    }
    rw_buffer text = {.allocator = out->allocator};
    rw_document_join(document, &text);
    rw_encode_text(out, document->encoding, rw_buffer_text(&text), text.length);
    out->failed |= text.failed;
    rw_buffer_free(&text);
}

rw_piece *rw_next_record(const rw_piece *piece) {
    rw_piece *next = piece->next;
    while (next && next->kind != RW_PIECE_RECORD)
        next = next->next;
    return next;
}

uint32_t rw_document_lines_between(const rw_piece *first, const rw_piece *piece) {
    uint32_t lines = 0;
    for (const rw_piece *above = first; above && above != piece; above = above->next) {
        for (const char *at = above->text.start; at < above->text.end; at++)
            lines += *at == '\n';
    }
    return lines;
}

uint32_t rw_document_line(const rw_document *document, const rw_piece *piece) {
    return 1 + rw_document_lines_between(&document->head, piece);
}

/* Spreads out as few of the pieces after `first` as it takes to leave room between them all. */
static void spread_orders(rw_document *document, rw_piece *first) {
    uint64_t count = 1;
    const rw_piece *last = first->next;
    for (; last->next && last->order - first->order <= count * count * 4; last = last->next)
        count++;
    if (last->order - first->order <= count * count * 4) {
        for (first = &document->head, count = 1; first->next != last; first = first->next)
            count++;
        first = &document->head;
    }
    uint64_t step = (last->order - first->order) / count;
    for (rw_piece *piece = first; piece->next != last; piece = piece->next)
        piece->next->order = piece->order + step;
}

static void link_piece(rw_document *document, rw_piece *piece, rw_piece *previous) {
    if (previous->next->order - previous->order < 2)
        spread_orders(document, previous);
    uint64_t half = (previous->next->order - previous->order) / 2;
    piece->order = previous->order + (half < usual_step ? half : usual_step);
    piece->previous = previous;
    piece->next = previous->next;
    piece->next->previous = piece;
    previous->next = piece;
    document->record_count += piece->kind == RW_PIECE_RECORD;
}

void rw_document_toggle(rw_document *document, rw_piece_change *change) {
    rw_piece *piece = change->piece;
    if (change->is_of_text) {
        rw_piece old = *piece;
        piece->text = change->text;
        piece->has_guests = change->has_guests;
        change->text = old.text;
        change->has_guests = old.has_guests;
    } else if (piece->previous) {
        change->previous = piece->previous;
        piece->previous->next = piece->next;
        piece->next->previous = piece->previous;
        piece->previous = NULL;
        document->record_count -= piece->kind == RW_PIECE_RECORD;
    } else {
        link_piece(document, piece, change->previous);
    }
}

static bool make_change(rw_document *document, rw_piece_change change) {
    if (!rw_array_push(document->arena.allocator, &document->log, change))
        return false;
    rw_document_toggle(document, &document->log.items[document->log.count - 1]);
    return true;
}

static bool keep_text(rw_document *document, rw_span *text) {
    size_t length = rw_span_length(*text);
    text->start = rw_arena_text(&document->arena, text->start, length);
    text->end = text->start ? text->start + length : NULL;
    return text->start != NULL;
}

bool rw_document_set_text(rw_document *document, rw_piece *piece, rw_span text) {
    return rw_same_span(piece->text, text) ||
           (keep_text(document, &text) &&
            make_change(document, (rw_piece_change){piece, true, piece->has_guests, text, NULL}));
}

bool rw_document_set_guests(rw_document *document, rw_piece *piece, bool has_guests) {
    return piece->has_guests == has_guests ||
           make_change(document, (rw_piece_change){piece, true, has_guests, piece->text, NULL});
}

bool rw_document_link(rw_document *document, rw_piece *piece, rw_piece *previous) {
    return make_change(document, (rw_piece_change){.piece = piece, .previous = previous});
}

bool rw_document_unlink(rw_document *document, rw_piece *piece) {
    return make_change(document, (rw_piece_change){.piece = piece});
}

rw_piece *rw_document_new_piece(rw_document *document, rw_piece_kind kind, rw_span text) {
    if (!keep_text(document, &text))
        return NULL;
    rw_piece piece = {.text = text, .kind = kind};
    return rw_arena_copy(&document->arena, &piece, sizeof piece);
}
