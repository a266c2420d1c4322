/* A native scene file as a chain of pieces of text, one for each node. Joined, they are the file.
 * Every change is logged, and can be taken back. */
#ifndef RW_AUTHORING_DOCUMENT_DOCUMENT_H
#define RW_AUTHORING_DOCUMENT_DOCUMENT_H

#include "authoring/document/fields.h"
#include "core/text/layout.h"
#include "core/text/text_editor.h"

typedef enum rw_piece_kind {
    RW_PIECE_FRAME, /* text with the scene's own keys; the first piece and the last are frames */
    RW_PIECE_NOTE,  /* comments that belong to no node */
    RW_PIECE_RECORD,
} rw_piece_kind;

/* A piece, and each text that it has had, live as long as the document. */
typedef struct rw_piece {
    struct rw_piece *previous, *next; /* `previous` is NULL while it is out of the chain */
    uint64_t order;                   /* rises along the chain */
    rw_span text;
    rw_piece_kind kind;
    bool has_guests; /* tables of the scene lie between the record's own */
    struct rw_entry *entry;
} rw_piece;

/* What a piece was before a change, or after it while the change is taken back. */
typedef struct rw_piece_change {
    rw_piece *piece;
    bool is_of_text; /* else the piece has joined or left the chain */
    bool has_guests;
    rw_span text;
    rw_piece *previous;
} rw_piece_change;

/* Start one with `library` and `arena.allocator`, and the rest zeroed. It must not move. */
typedef struct rw_document {
    rw_library *library;
    rw_arena arena;
    rw_syntax syntax;
    rw_encoding encoding;
    const char *newline;
    bool has_headers;  /* its nodes are `[[nodes]]`, rather than the items of a list */
    bool is_scattered; /* it has, or has had, frames or guests among its records */
    bool is_imported;  /* the file is in another dialect, and this is its conversion */
    rw_piece head, tail;
    uint32_t record_count;
    RW_ARRAY(rw_piece_change) log;
} rw_document;

/* Splits a copy of the source. Syntax errors and a newer format are reported. */
rw_status rw_document_read(rw_document *document, rw_source *source);

/* The same for UTF-8 text of a known syntax. Nothing is reported. */
rw_status rw_document_read_text(rw_document *document, rw_syntax syntax, rw_span text);

void rw_document_free(rw_document *document);

/* As UTF-8, and as the file's bytes. */
void rw_document_join(const rw_document *document, rw_buffer *out);
void rw_document_encode(const rw_document *document, rw_buffer *out);

/* The record after a piece, or NULL. */
rw_piece *rw_next_record(const rw_piece *piece);

/* The line on which a piece starts. This takes time in proportion to the file. */
uint32_t rw_document_line(const rw_document *document, const rw_piece *piece);
uint32_t rw_document_lines_between(const rw_piece *first, const rw_piece *piece);

/* The changes. Each is false when memory runs out. The text is copied. */
bool rw_document_set_text(rw_document *document, rw_piece *piece, rw_span text);
bool rw_document_set_guests(rw_document *document, rw_piece *piece, bool has_guests);
bool rw_document_link(rw_document *document, rw_piece *piece, rw_piece *previous);
bool rw_document_unlink(rw_document *document, rw_piece *piece);

/* One that is not yet in the chain. NULL when memory runs out. */
rw_piece *rw_document_new_piece(rw_document *document, rw_piece_kind kind, rw_span text);

/* Takes a change of the log back, or makes it again. */
void rw_document_toggle(rw_document *document, rw_piece_change *change);

/* Records: these also see to commas, line breaks and guests. */

/* A record's text as this document would write it. `comments` is whole lines. */
void rw_document_format(const rw_document *document, const rw_value *record, const char *comments,
                        rw_buffer *out);

/* After `previous`, or after the last record if that is NULL. */
rw_status rw_document_insert(rw_document *document, rw_span text, rw_piece *previous,
                             rw_piece **record);
rw_status rw_document_move(rw_document *document, rw_piece *record, rw_piece *previous);
rw_status rw_document_remove(rw_document *document, rw_piece *record);

rw_status rw_document_insert_note(rw_document *document, rw_span text, rw_piece *previous,
                                  rw_piece **note);

/* Gives a record whose text has been replaced the comma or the line break that it needs. */
rw_status rw_document_punctuate(rw_document *document, rw_piece *record);

/* For when a TOML file has gained or lost all that stood above its first record: that has a blank
 * line above it, unless it opens the file. */
rw_status rw_document_space_first(rw_document *document);

/* Moves a record's guests to a frame after it; or, for NULL, those of every record. */
rw_status rw_document_evict_guests(rw_document *document, rw_piece *record);

/* One record, or the scene's own keys, open for reading and editing. */
typedef struct rw_excerpt {
    rw_document *document;
    rw_piece *record;
    rw_text_editor editor;
    rw_fields fields;
} rw_excerpt;

/* An excerpt can show one record after another. It must not move. */
void rw_excerpt_start(rw_excerpt *excerpt, rw_document *document);

/* `record` need not be in the chain. NULL is the scene's own keys, without any guests. */
rw_status rw_excerpt_open(rw_excerpt *excerpt, rw_piece *record);

/* The same for reading alone, without the fields. */
rw_status rw_excerpt_parse(rw_excerpt *excerpt, rw_piece *record);

/* The record as its text has it, whatever has been done to the fields. */
const rw_value *rw_excerpt_value(const rw_excerpt *excerpt);

/* Makes the excerpt's text say what its fields do, and gives that of the record. */
rw_status rw_excerpt_spell(rw_excerpt *excerpt, rw_span *text);

/* Does that, and puts the text into the document. */
rw_status rw_excerpt_commit(rw_excerpt *excerpt);

void rw_excerpt_free(rw_excerpt *excerpt);

static inline rw_span rw_buffer_span(const rw_buffer *buffer) {
    return (rw_span){rw_buffer_text(buffer), rw_buffer_text(buffer) + buffer->length};
}

static inline bool rw_same_span(rw_span first, rw_span second) {
    size_t length = rw_span_length(first);
    return length == rw_span_length(second) &&
           (length == 0 || memcmp(first.start, second.start, length) == 0);
}

#endif
