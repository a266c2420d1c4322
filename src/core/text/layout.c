#include "core/text/layout.h"

#include "core/text/ron/ron.h"

static const char *end_of_line(const char *at) {
    while (*at && !rw_line_break(at))
        at++;
    return at;
}

static const char *end_of_block_comment(const char *at) {
    int depth = 0;
    do {
        int step = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
        depth += step;
        at += step ? 2 : 1;
    } while (depth > 0 && *at);
    return at;
}

const char *rw_skip_comment(rw_syntax syntax, const char *at) {
    if (syntax == RW_SYNTAX_TOML)
        return *at == '#' ? end_of_line(at) : at;
    if (at[0] == '/' && at[1] == '*')
        return end_of_block_comment(at);
    return at[0] == '/' && at[1] == '/' ? end_of_line(at) : at;
}

/* From just after the opening quotes. A long TOML string may end in two more. */
static const char *skip_quoted(const char *at, char quote, size_t quotes, bool has_escapes) {
    const char closing[] = {quote, quote, quote};
    while (*at && strncmp(at, closing, quotes) != 0)
        at += has_escapes && at[0] == '\\' && at[1] ? 2 : 1;
    for (size_t most = quotes == 1 ? 1 : 5; most > 0 && *at == quote; most--)
        at++;
    return at;
}

static const char *skip_raw_string(const char *hashes, size_t count) {
    for (const char *at = hashes + count + 1; *at; at++) {
        if (*at == '"' && strncmp(at + 1, hashes, count) == 0)
            return at + 1 + count;
    }
    return hashes + strlen(hashes);
}

static const char *skip_word(rw_syntax syntax, const char *at) {
    const char *end = rw_skip(at, RW_CLASS_WORD);
    bool may_be_raw = syntax == RW_SYNTAX_RON && end[-1] == 'r' && end - at == 1 + (*at == 'b');
    size_t hashes = may_be_raw ? strspn(end, "#") : 0;
    return may_be_raw && end[hashes] == '"' ? skip_raw_string(end, hashes) : end;
}

const char *rw_skip_token(rw_syntax syntax, const char *at) {
    if (*at == '"' || *at == '\'') {
        bool is_toml = syntax == RW_SYNTAX_TOML;
        size_t quotes = is_toml && at[1] == *at && at[2] == *at ? 3 : 1;
        return skip_quoted(at + quotes, *at, quotes, !is_toml || *at == '"');
    }
    if (rw_is(*at, RW_CLASS_WORD))
        return skip_word(syntax, at);
    const char *end = rw_skip_comment(syntax, at);
    return end > at ? end : at + (*at != '\0');
}

const char *rw_skip_to(rw_syntax syntax, const char *at, const char *characters) {
    while (!strchr(characters, *at))
        at = rw_skip_token(syntax, at);
    return at;
}

bool rw_next_comment(rw_syntax syntax, rw_span *rest, rw_span *comment) {
    while (rest->start < rest->end && *rest->start) {
        *comment = (rw_span){rest->start, rw_skip_comment(syntax, rest->start)};
        rest->start = rw_skip_token(syntax, rest->start);
        if (comment->end > comment->start)
            return true;
    }
    return false;
}

const char *rw_rest_of_line(rw_syntax syntax, const char *at) {
    for (;;) {
        at = rw_skip(at, RW_CLASS_BLANK);
        if (*at == '\0' || rw_line_break(at))
            return at + rw_line_break(at);
        const char *end = rw_skip_comment(syntax, at);
        if (end == at)
            return NULL;
        at = end;
    }
}

const char *rw_line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

bool rw_begins_line(const char *text, const char *at) {
    while (at > text && rw_is(at[-1], RW_CLASS_BLANK))
        at--;
    return at == text || at[-1] == '\n';
}

const char *rw_line_ending(const char *text) {
    const char *first = strchr(text, '\n');
    return first && first > text && first[-1] == '\r' ? "\r\n" : "\n";
}

void rw_add_lines(rw_buffer *out, const char *text, const char *newline, rw_span indent) {
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        rw_buffer_add(out, text, (size_t)(end - text));
        rw_buffer_add_text(out, newline);
        if (end[1] != '\0' && end[1] != '\n')
            rw_buffer_add(out, indent.start, rw_span_length(indent));
    }
    rw_buffer_add_text(out, text);
}
