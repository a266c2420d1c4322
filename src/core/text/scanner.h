/* What the TOML and the RON parser share.
 *
 * A function that reads takes where to begin and gives where it stopped. After a failure it gives
 * NULL, and the reader holds the status. Looking ahead is safe, because the text is padded. */
#ifndef RW_CORE_TEXT_SCANNER_H
#define RW_CORE_TEXT_SCANNER_H

#include "core/text/characters.h"
#include "core/text/store.h"
#include "core/text/syntax.h"

typedef struct rw_scanner {
    rw_source *source;
    const char *text, *end;
    const rw_parse_options *options; /* NULL unless records are wanted */
    rw_status status;
    rw_value *root;
    rw_store *store; /* that of the value being read: the result's, or a record's */

    /* If this value turns out to be a list, its items are records. */
    const rw_value *record_list;
    const char *record_key;

    int depth;
    int header_depth;                         /* how much of the depth a TOML header accounts for */
    const char *openings[RW_MAX_VALUE_DEPTH]; /* where each enclosing value begins */

    /* The last string that ran over a line break, which may be one that lacks its closing quote. */
    const char *long_string_start, *long_string_end;
    bool within_map_key;
} rw_scanner;

const char *rw_read_toml(rw_scanner *reader);
const char *rw_read_ron(rw_scanner *reader);

static inline uint32_t rw_offset(const rw_scanner *reader, const char *at) {
    return (uint32_t)(at - reader->text);
}

/* Failures. Each gives NULL, of whichever type its caller returns. */

#define RW_COLD __attribute__((cold))

RW_COLD void *rw_fail(rw_scanner *reader, const char *at, const char *format, ...) RW_PRINTF(3, 4);
RW_COLD void *rw_fail_memory(rw_scanner *reader);
RW_COLD void *rw_fail_depth(rw_scanner *reader, const char *at);

/* Names the human cause of what stands at `at` if there is one, and else what was expected. */
RW_COLD void *rw_fail_expected(rw_scanner *reader, const char *at, const char *expected);

/* For what follows `value` inside brackets, and is neither a comma nor the closing bracket. */
RW_COLD void *rw_fail_separator(rw_scanner *reader, const rw_value *value, const char *at);

RW_COLD void *rw_fail_unclosed(rw_scanner *reader, const char *opening);
RW_COLD void *rw_fail_unclosed_string(rw_scanner *reader, const char *opening);
RW_COLD void *rw_fail_escape(rw_scanner *reader, const char *backslash);
RW_COLD void *rw_fail_number(rw_scanner *reader, const char *start);
RW_COLD void *rw_fail_repeated(rw_scanner *reader, const char *at, const rw_value *first);

uint32_t rw_line_of(rw_scanner *reader, const char *at);

/* How much of a piece of text a message quotes, for `%.*s`. */
int rw_shown_length(const char *start, const char *end);

/* Steps into a value that opens at `at`. Step out with `reader->depth--`. */
static inline bool rw_enter(rw_scanner *reader, const char *at) {
    if (RW_UNLIKELY(reader->depth == RW_MAX_VALUE_DEPTH)) {
        rw_fail_depth(reader, at);
        return false;
    }
    reader->openings[reader->depth++] = at;
    return true;
}

/* Makes `value` a string, and passes on `end`. */
static inline const char *rw_set_string(rw_scanner *reader, rw_value *value, rw_text text,
                                        const char *end) {
    value->kind = RW_VALUE_STRING;
    value->count = text.length;
    value->text = rw_store_text(reader->store, text);
    return value->text ? end : rw_fail_memory(reader);
}

#endif
