/* RON's strings, byte strings, raw strings, characters and bytes. */
#include "core/base/utf8.h"
#include "core/text/ron/ron.h"

typedef struct string_form {
    const char *opening; /* the quote */
    bool of_bytes, is_raw;
    size_t hashes;
} string_form;

static string_form form_at(const char *at) {
    string_form form = {.of_bytes = *at == 'b'};
    at += form.of_bytes;
    form.is_raw = *at == 'r';
    at += form.is_raw;
    form.hashes = form.is_raw ? strspn(at, "#") : 0;
    form.opening = at + form.hashes;
    return form;
}

bool rw_ron_is_quoted(const char *at) {
    string_form form = form_at(at);
    return *form.opening == '"' || (*form.opening == '\'' && !form.is_raw);
}

static const char *find_closing(rw_scanner *reader, string_form form) {
    for (const char *at = form.opening + 1; at < reader->end; at++) {
        if (*at == *form.opening && (form.hashes == 0 || strspn(at + 1, "#") >= form.hashes))
            return at;
        at += *at == '\\' && !form.is_raw;
    }
    return rw_fail_unclosed_string(reader, form.opening);
}

/* `\u{1F600}`, or `\u00E9` as older files have it. */
static const char *decode_code_point(rw_scanner *reader, const char *at, char **out) {
    bool braced = at[2] == '{';
    const char *digits = at + 2 + braced;
    size_t count = braced ? strspn(digits, "0123456789abcdefABCDEF") : 4;
    uint32_t code;
    if (count < 1 || count > 6 || !rw_read_hexadecimal(digits, count, &code) ||
        (braced && digits[count] != '}'))
        return rw_fail_escape(reader, at);
    if (!rw_is_character(code))
        return rw_fail(reader, at, "the escape for U+%04X is not a Unicode character", code);
    *out = rw_utf8_encode(*out, code);
    return digits + count + braced;
}

static const char *decode_escape(rw_scanner *reader, const char *at, char **out) {
    static const char letters[] = "nrt0\"'\\";
    static const char meanings[] = "\n\r\t\0\"'\\";
    const char *letter = memchr(letters, at[1], sizeof letters - 1);
    if (letter) {
        *(*out)++ = meanings[letter - letters];
        return at + 2;
    }
    if (at[1] == 'u')
        return decode_code_point(reader, at, out);
    uint32_t byte;
    if (at[1] != 'x' || !rw_read_hexadecimal(at + 2, 2, &byte))
        return rw_fail_escape(reader, at);
    *(*out)++ = (char)byte;
    return at + 4;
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
        if (*at == '\\' && !form.is_raw)
            at = decode_escape(reader, at, &out);
        else if (at[0] == '\r' && at[1] == '\n')
            at++;
        else
            *out++ = *at++;
    }
    *out = '\0';
    *text = rw_text_between(start, out);
    text->kept = true;
    return at != NULL;
}

static const char *set_character(rw_scanner *reader, string_form form, rw_text text,
                                 rw_value *value, const char *end) {
    uint32_t code;
    size_t size = form.of_bytes || text.length == 0
                      ? 1
                      : rw_utf8_decode(text.bytes, text.bytes + text.length, &code);
    if (size != text.length) {
        return rw_fail(reader, form.opening,
                       "single quotes hold exactly one character; a string needs double quotes");
    }
    if (form.of_bytes) {
        value->kind = RW_VALUE_INT;
        value->integer = (unsigned char)text.bytes[0];
        return end;
    }
    value->style = RW_STYLE_CHARACTER;
    return rw_set_string(reader, value, text, end);
}

const char *rw_ron_read_quoted(rw_scanner *reader, const char *at, rw_value *value) {
    string_form form = form_at(at);
    const char *closing = find_closing(reader, form);
    if (!closing)
        return NULL;
    const char *end = closing + 1 + form.hashes;
    rw_text text = rw_text_between(form.opening + 1, closing);
    if (memchr(text.bytes, '\n', text.length)) {
        reader->long_string_start = form.opening;
        reader->long_string_end = end;
    }
    if (!decode(reader, form, &text))
        return NULL;
    if (!form.of_bytes && rw_utf8_valid_length(text.bytes, text.length) != text.length)
        return rw_fail(reader, at, "the \\x escapes here are not UTF-8; write bytes as b\"...\"");
    if (*form.opening == '\'')
        return set_character(reader, form, text, value, end);
    return rw_set_string(reader, value, text, end);
}
