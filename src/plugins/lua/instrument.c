#include "plugins/lua/instrument.h"

#include "base/spelling.h"

#include <string.h>

static const char opening[] =
    "local __rw_left,__rw_look=... return function() return function(...) ";
static const char closing[] = "\nend end";
static const char countdown[] =
    " __rw_left=__rw_left-1 if __rw_left<0 then __rw_left=__rw_look() end;";
static const char reserved_prefix[] = "__rw_";

typedef struct token {
    const char *start, *end;
} token;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool starts_name(char character) {
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || character == '_' || (character & 0x80);
}

/* Past the long string or comment that opens at `at`, or NULL if none does. */
static const char *skip_long_bracket(const char *at, const char *end) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; at < end; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    }
    return end;
}

static const char *skip_line(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

static const char *skip_blanks_and_comments(const char *at, const char *end) {
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        if (at >= end || at[0] != '-' || at[1] != '-')
            return at;
        const char *after = skip_long_bracket(at + 2, end);
        at = after ? after : skip_line(at, end);
    }
}

static const char *skip_token(const char *at, const char *end) {
    char first = *at++;
    if (first == '"' || first == '\'') {
        while (at < end && *at != first)
            at += *at == '\\' ? 2 : 1;
        return at < end ? at + 1 : end;
    }
    bool is_number = is_digit(first) || (first == '.' && is_digit(*at));
    while ((is_number || starts_name(first)) &&
           (starts_name(*at) || is_digit(*at) || (is_number && *at == '.')))
        at++;
    if (first == '.' && !is_number)
        return at + strspn(at, ".");
    if (first == ':' && *at == ':')
        return at + 1;
    const char *after = first == '[' ? skip_long_bracket(at - 1, end) : NULL;
    return after ? after : at;
}

static token next_token(const char *at, const char *end) {
    at = skip_blanks_and_comments(at, end);
    return at < end ? (token){at, skip_token(at, end)} : (token){end, end};
}

static bool is(token word, const char *text) {
    size_t length = (size_t)(word.end - word.start);
    return length == strlen(text) && memcmp(word.start, text, length) == 0;
}

/* In LuaJIT `goto` may also be a field or a variable. */
static bool is_jump(token before, token word, const char *end) {
    static const char *const leads_to_a_name[] = {".", ":", "local", "function",
                                                  "=", ",", "return"};
    if (!is(word, "goto"))
        return false;
    for (size_t i = 0; i < RW_COUNT(leads_to_a_name); i++) {
        if (is(before, leads_to_a_name[i]))
            return false;
    }
    return starts_name(*next_token(word.end, end).start);
}

const char *rw_lua_instrument(const char *source, size_t length, rw_buffer *out) {
    const char *end = source + length;
    const char *copied = source[0] == '#' ? skip_line(source, end) : source;
    rw_buffer_add_text(out, opening);
    bool is_in_heading = false;
    token before = {copied, copied};
    for (token word = next_token(copied, end); word.start < end;
         before = word, word = next_token(word.end, end)) {
        if (rw_has_prefix(word.start, reserved_prefix))
            return word.start;
        const char *insert_at = is_jump(before, word, end) ? word.start : NULL;
        if (is(word, "do") || is(word, "repeat") || (is_in_heading && is(word, ")")))
            insert_at = word.end;
        is_in_heading = is(word, "function") || (is_in_heading && !insert_at);
        if (insert_at) {
            rw_buffer_add(out, copied, (size_t)(insert_at - copied));
            rw_buffer_add_text(out, countdown);
            copied = insert_at;
        }
    }
    rw_buffer_add(out, copied, (size_t)(end - copied));
    rw_buffer_add_text(out, closing);
    return NULL;
}
