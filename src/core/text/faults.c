/* Words for syntax errors: the likely human cause first, and the grammar only failing that. */
#include "core/base/utf8.h"
#include "core/text/scanner.h"

#include <stdio.h>

enum {
    SHOWN_SIZE = 60,
    PHRASE_SIZE = 128,
};

typedef struct lookalike {
    uint32_t first, last;
    const char *message;
} lookalike;

static const char curly_quote[] =
    "a curly quote cannot enclose a string; type a straight quote (\")";
static const char non_breaking[] = "a non-breaking space stands here; type an ordinary space";
static const char odd_space[] = "an unusual or invisible space stands here; type an ordinary space";
static const char dash[] = "a typographic dash stands here; type a minus sign (-)";

static const lookalike lookalikes[] = {
    {0x00A0, 0x00A0, non_breaking},
    {0x00AB, 0x00AB, curly_quote},
    {0x00BB, 0x00BB, curly_quote},
    {0x2007, 0x2007, non_breaking},
    {0x2000, 0x200D, odd_space},
    {0x2010, 0x2015, dash},
    {0x2018, 0x201F, curly_quote},
    {0x202F, 0x202F, non_breaking},
    {0x2212, 0x2212, dash},
    {0x3000, 0x3000, odd_space},
    {0xFEFF, 0xFEFF, "a byte order mark stands here, but belongs only at the start of a file"},
};

void *rw_fail(rw_scanner *reader, const char *at, const char *format, ...) {
    rw_location location = rw_source_locate(reader->source, rw_offset(reader, at));
    va_list values;
    va_start(values, format);
    rw_report_list(reader->source->diagnostics, RW_ERROR, location, format, values);
    va_end(values);
    reader->status = RW_INVALID;
    return NULL;
}

void *rw_fail_memory(rw_scanner *reader) {
    reader->status = RW_NO_MEMORY;
    return NULL;
}

void *rw_fail_depth(rw_scanner *reader, const char *at) {
    return rw_fail(reader, at, "values are nested more than %d deep", RW_MAX_VALUE_DEPTH);
}

uint32_t rw_line_of(rw_scanner *reader, const char *at) {
    return rw_source_locate(reader->source, rw_offset(reader, at)).line;
}

int rw_shown_length(const char *start, const char *end) {
    int length = 0;
    while (start + length < end && length < SHOWN_SIZE && rw_is(start[length], RW_CLASS_TEXT))
        length++;
    while (length > 0 && start + length < end && rw_utf8_is_continuation(start[length]))
        length--;
    return length;
}

static const char *lookalike_at(const rw_scanner *reader, const char *at) {
    uint32_t code = 0;
    if (at < reader->end)
        rw_utf8_decode(at, reader->end, &code);
    for (size_t i = 0; i < RW_COUNT(lookalikes); i++) {
        if (code >= lookalikes[i].first && code <= lookalikes[i].last)
            return lookalikes[i].message;
    }
    return NULL;
}

static bool is_conflict_marker(const rw_scanner *reader, const char *at) {
    if ((at > reader->text && at[-1] != '\n') || !*at || !strchr("<=>|", *at))
        return false;
    return memcmp(at, at + 1, 6) == 0;
}

/* The parser stops at the comma of `1,5`, or else before or after the digits that follow it. */
static const char *decimal_comma_near(const rw_scanner *reader, const char *at) {
    if (*at != ',' || !rw_is_digit(at[1])) {
        while (at > reader->text && rw_is(at[-1], RW_CLASS_BLANK))
            at--;
        while (at > reader->text && rw_is_digit(at[-1]))
            at--;
        at -= at > reader->text;
    }
    return at > reader->text && rw_is_digit(at[-1]) && *at == ',' && rw_is_digit(at[1]) ? at : NULL;
}

static bool report_cause(rw_scanner *reader, const char *at) {
    const char *message = lookalike_at(reader, at);
    if (is_conflict_marker(reader, at))
        rw_fail(reader, at, "this is git's marker of a merge conflict; resolve the conflict first");
    else if (at == reader->long_string_end)
        rw_fail_unclosed_string(reader, reader->long_string_start);
    else if (message)
        rw_fail(reader, at, "%s", message);
    return reader->status != RW_OK;
}

static const char *describe(const rw_scanner *reader, const char *at, char phrase[PHRASE_SIZE]) {
    if (at == reader->end)
        return "the end of the file";
    if (rw_line_break(at))
        return "the end of the line";
    uint32_t code;
    int size = (int)rw_utf8_decode(at, reader->end, &code);
    if (rw_is(*at, RW_CLASS_WORD))
        size = rw_shown_length(at, rw_skip(at, RW_CLASS_WORD));
    if (!rw_is(*at, RW_CLASS_TEXT))
        snprintf(phrase, PHRASE_SIZE, "the control character U+%04X", code);
    else if (rw_is_ascii(*at))
        snprintf(phrase, PHRASE_SIZE, "'%.*s'", size, at);
    else
        snprintf(phrase, PHRASE_SIZE, "'%.*s' (U+%04X)", size, at, code);
    return phrase;
}

/* The innermost bracket of a value that is open, or NULL. Dotted keys nest without brackets. */
static const char *open_bracket(const rw_scanner *reader) {
    for (int i = reader->depth - 1; i >= reader->header_depth; i--) {
        if (strchr("([{", *reader->openings[i]))
            return reader->openings[i];
    }
    return NULL;
}

void *rw_fail_unclosed(rw_scanner *reader, const char *opening) {
    size_t rest = (size_t)(reader->end - opening);
    bool has_bare_returns = memchr(opening, '\r', rest) && !memchr(opening, '\n', rest);
    return rw_fail(reader, opening, "the '%c' opened on line %u is not closed%s", *opening,
                   rw_line_of(reader, opening),
                   has_bare_returns ? "; a carriage return alone does not end a comment, so save "
                                      "the file with LF or CRLF line ends"
                                    : "");
}

void *rw_fail_expected(rw_scanner *reader, const char *at, const char *expected) {
    if (report_cause(reader, at))
        return NULL;
    const char *comma = decimal_comma_near(reader, at);
    if (comma)
        return rw_fail(reader, comma, "a decimal comma cannot be read; write a point, as in 1.5");
    const char *opening = open_bracket(reader);
    if (opening && at == reader->end)
        return rw_fail_unclosed(reader, opening);
    char phrase[PHRASE_SIZE];
    const char *found = describe(reader, at, phrase);
    if (!opening || !rw_is(*at, RW_CLASS_TEXT) ||
        rw_line_of(reader, opening) == rw_line_of(reader, at))
        return rw_fail(reader, at, "expected %s, but found %s", expected, found);
    return rw_fail(reader, at,
                   "expected %s, but found %s; is the '%c' opened on line %u not closed?", expected,
                   found, *opening, rw_line_of(reader, opening));
}

static char closer_of(char opening) {
    if (opening == '(')
        return ')';
    return opening == '[' ? ']' : '}';
}

static bool continues_bare_name(const rw_scanner *reader, const rw_value *value, const char *at) {
    return (value->style & RW_STYLE_MASK) == RW_STYLE_IDENTIFIER &&
           at == rw_skip(reader->text + value->end, RW_CLASS_BLANK) &&
           (rw_is(*at, RW_CLASS_RAW_NAME) || *at == '/' || *at == '\\');
}

void *rw_fail_separator(rw_scanner *reader, const rw_value *value, const char *at) {
    if (report_cause(reader, at))
        return NULL;
    const char *opening = open_bracket(reader);
    if (at == reader->end)
        return rw_fail_unclosed(reader, opening);
    const char *start = reader->text + value->start;
    if (continues_bare_name(reader, value, at)) {
        return rw_fail(reader, start, "'%.*s' is unquoted text; put a string in double quotes",
                       rw_shown_length(start, start + strcspn(start, ",)]}")), start);
    }
    /* What is missing belongs after the value, however many lines later that shows. */
    char phrase[PHRASE_SIZE];
    return rw_fail(reader, reader->text + value->end,
                   "expected ',' or '%c', but found %s; a comma is missing, or the '%c' opened on "
                   "line %u is not closed",
                   closer_of(*opening), describe(reader, at, phrase), *opening,
                   rw_line_of(reader, opening));
}

void *rw_fail_unclosed_string(rw_scanner *reader, const char *opening) {
    const char *hint = "";
    for (const char *at = opening + 1; rw_is(*at, RW_CLASS_TEXT); at++) {
        if (!rw_is_ascii(*at) && !rw_utf8_is_continuation(*at) &&
            lookalike_at(reader, at) == curly_quote)
            hint = "; a curly quote does not close it";
        else if (at[0] == '\\' && at[1] == *opening)
            hint = "; a backslash escapes the quote after it, so write / or \\\\ in a path";
    }
    return rw_fail(reader, opening, "the string opened on line %u is not closed with a quote%s",
                   rw_line_of(reader, opening), hint);
}

void *rw_fail_escape(rw_scanner *reader, const char *backslash) {
    const char *end = backslash + 2;
    while (rw_utf8_is_continuation(*end))
        end++;
    return rw_fail(reader, backslash,
                   "'%.*s' does not begin a valid escape; for a backslash, as in a Windows path, "
                   "write \\\\ or /",
                   rw_shown_length(backslash, end), backslash);
}

void *rw_fail_number(rw_scanner *reader, const char *start) {
    return rw_fail(reader, start, "'%.*s' is not a valid number; if it is text, put it in quotes",
                   rw_shown_length(start, rw_skip(start, RW_CLASS_RAW_NAME)), start);
}

void *rw_fail_repeated(rw_scanner *reader, const char *at, const rw_value *first) {
    return rw_fail(reader, at, "the key '%.*s' is repeated; it was first defined on line %u",
                   rw_shown_length(first->key, first->key + first->key_length), first->key,
                   rw_line_of(reader, reader->text + first->key_start));
}
