/* TOML's strings: basic and literal, on one line and on many. */
#include "core/base/utf8.h"
#include "core/text/toml/toml.h"

typedef struct string_form {
    const char *opening;
    bool has_escapes, is_multiline;
} string_form;

static bool is_triple(const char *at) {
    return at[0] == at[1] && at[0] == at[2];
}

/* Gives the closing quote, or the first of the closing three. */
static const char *find_closing(rw_scanner *reader, const char *at, string_form form) {
    char quote = *form.opening;
    for (;; at++) {
        if (*at == quote && !form.is_multiline)
            return at;
        if (*at == quote && is_triple(at)) {
            /* One or two more quotes belong to the text. */
            at += at[3] == quote;
            return at + (at[3] == quote);
        }
        if (*at == '\\' && form.has_escapes && (at[1] == '\\' || at[1] == '"'))
            at++;
        else if (at == reader->end || (!form.is_multiline && rw_line_break(at)))
            return rw_fail_unclosed_string(reader, form.opening);
        else if (!rw_is(*at, RW_CLASS_TEXT) && !rw_line_break(at))
            return rw_fail(reader, at, "the control character U+%04X must be written as an escape",
                           (unsigned)*at);
    }
}

static const char *decode_code_point(rw_scanner *reader, const char *at, char **out) {
    size_t count = at[1] == 'u' ? 4 : 8;
    uint32_t code;
    if (!rw_read_hexadecimal(at + 2, count, &code))
        return rw_fail_escape(reader, at);
    if (!rw_is_character(code))
        return rw_fail(reader, at, "the escape for U+%04X is not a Unicode character", code);
    *out = rw_utf8_encode(*out, code);
    return at + 2 + count;
}

static const char *decode_escape(rw_scanner *reader, const char *at, string_form form, char **out) {
    static const char letters[] = "btnfr\"\\";
    static const char meanings[] = "\b\t\n\f\r\"\\";
    const char *letter = memchr(letters, at[1], sizeof letters - 1);
    if (letter) {
        *(*out)++ = meanings[letter - letters];
        return at + 2;
    }
    if (at[1] == 'u' || at[1] == 'U')
        return decode_code_point(reader, at, out);
    if (form.is_multiline && rw_line_break(rw_skip(at + 1, RW_CLASS_BLANK)))
        return rw_skip(at + 1, RW_CLASS_SPACE);
    return rw_fail_escape(reader, at);
}

/* Replaces `text` by what it means, which is never longer. */
static bool decode(rw_scanner *reader, string_form form, rw_text *text) {
    char *start = rw_arena_alloc(reader->store->arena, (size_t)text->length + 1);
    if (!start)
        return rw_fail_memory(reader);
    char *out = start;
    const char *end = text->bytes + text->length;
    const char *at = text->bytes;
    while (at && at < end) {
        if (*at == '\\' && form.has_escapes)
            at = decode_escape(reader, at, form, &out);
        else if (*at == '\r')
            at++;
        else
            *out++ = *at++;
    }
    *out = '\0';
    *text = rw_text_between(start, out);
    text->kept = true;
    return at != NULL;
}

const char *rw_toml_read_string(rw_scanner *reader, const char *at, rw_text *text) {
    string_form form = {.opening = at, .has_escapes = *at == '"', .is_multiline = is_triple(at)};
    const char *start = form.is_multiline ? at + 3 + rw_line_break(at + 3) : at + 1;
    const char *closing = find_closing(reader, start, form);
    if (!closing)
        return NULL;
    *text = rw_text_between(start, closing);
    bool is_verbatim = !form.is_multiline && !memchr(start, '\\', text->length);
    if (!is_verbatim && !decode(reader, form, text))
        return NULL;
    return closing + (form.is_multiline ? 3 : 1);
}

const char *rw_toml_read_quoted_key(rw_scanner *reader, const char *at, rw_text *key) {
    if (*at != '"' && *at != '\'')
        return rw_toml_fail_after_key(reader, at, "a key");
    if (is_triple(at))
        return rw_fail(reader, at, "a key cannot be a multi-line string");
    at = rw_toml_read_string(reader, at, key);
    return at ? rw_skip(at, RW_CLASS_BLANK) : NULL;
}
