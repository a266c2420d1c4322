#include "script/lua/lexer.h"

#include <string.h>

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

const char *rw_lua_skip_line(const char *at, const char *end) {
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
        at = after ? after : rw_lua_skip_line(at, end);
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

rw_lua_token rw_lua_next_token(const char *at, const char *end) {
    at = skip_blanks_and_comments(at, end);
    return at < end ? (rw_lua_token){at, skip_token(at, end)} : (rw_lua_token){end, end};
}

bool rw_lua_token_is(rw_lua_token word, const char *text) {
    size_t length = (size_t)(word.end - word.start);
    return *word.start == *text && length == strlen(text) && memcmp(word.start, text, length) == 0;
}

bool rw_lua_token_is_among(rw_lua_token word, const char *const *texts) {
    while (*texts && !rw_lua_token_is(word, *texts))
        texts++;
    return *texts != NULL;
}

bool rw_lua_token_is_name(rw_lua_token word) {
    static const char *const keywords[] = {
        "and",      "break", "do",   "else",  "elseif", "end", "false", "for",
        "function", "if",    "in",   "local", "nil",    "not", "or",    "repeat",
        "return",   "then",  "true", "until", "while",  NULL};
    return starts_name(*word.start) && !rw_lua_token_is_among(word, keywords);
}

bool rw_lua_token_is_number(rw_lua_token word) {
    return is_digit(*word.start);
}

bool rw_lua_token_is_string(rw_lua_token word) {
    return *word.start == '"' || *word.start == '\'' ||
           (*word.start == '[' && word.end - word.start > 1);
}
