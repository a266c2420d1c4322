/* What lies between the values of a text that has parsed: lines, blanks and comments.
 * The text is terminated, and a "gap" is a place outside any string or comment. */
#ifndef RW_CORE_TEXT_LAYOUT_H
#define RW_CORE_TEXT_LAYOUT_H

#include "core/text/parse.h"

typedef struct rw_span {
    const char *start, *end;
} rw_span;

static inline size_t rw_span_length(rw_span span) {
    return (size_t)(span.end - span.start);
}

static inline const char *rw_comment_mark(rw_syntax syntax) {
    return syntax == RW_SYNTAX_TOML ? "#" : "//";
}

/* From a gap to just after the comment that begins there, or to `at` if none does. A comment that
 * runs to the end of its line ends before the line break. */
const char *rw_skip_comment(rw_syntax syntax, const char *at);

/* From a gap over one comment, string, word or other character. */
const char *rw_skip_token(rw_syntax syntax, const char *at);

/* From a gap to the first of these characters outside comments and strings, or to the end. */
const char *rw_skip_to(rw_syntax syntax, const char *at, const char *characters);

/* Finds the next comment of `rest`, which starts at a gap, and takes it off. */
bool rw_next_comment(rw_syntax syntax, rw_span *rest, rw_span *comment);

/* Just after the line break, or at the end, if only blanks and comments come first. Else NULL. */
const char *rw_rest_of_line(rw_syntax syntax, const char *at);

const char *rw_line_start(const char *text, const char *at);

/* Whether only blanks stand before `at` on its line. */
bool rw_begins_line(const char *text, const char *at);

/* "\r\n" if the first line ends so, else "\n". */
const char *rw_line_ending(const char *text);

/* Appends `text` with each "\n" as `newline` and then `indent`. */
void rw_add_lines(rw_buffer *out, const char *text, const char *newline, rw_span indent);

#endif
