#include "script/lua/matcher.h"

#include <lauxlib.h>
#include <string.h>

enum {
    STEPS_BETWEEN_LOOKS = 200000,
    DEEPEST = 200,
};

static void look(rw_matcher *matcher) {
    matcher->has_given_up = !matcher->state;
    *matcher->steps = matcher->state ? STEPS_BETWEEN_LOOKS : 0;
    if (!matcher->state)
        return;
    luaL_checkstack(matcher->state, 1, "pattern");
    lua_pushvalue(matcher->state, matcher->look);
    lua_call(matcher->state, 0, 0);
}

inline void rw_matcher_spend(rw_matcher *matcher, size_t steps) {
    *matcher->steps -= steps < STEPS_BETWEEN_LOOKS ? (int32_t)steps : STEPS_BETWEEN_LOOKS;
    if (*matcher->steps <= 0)
        look(matcher);
}

const char *rw_matcher_refuse(rw_matcher *matcher, const char *reason) {
    if (matcher->state)
        luaL_error(matcher->state, "%s", reason);
    matcher->has_given_up = true;
    return NULL;
}

static bool is_between(unsigned char byte, int low, int high) {
    return byte >= low && byte <= high;
}

/* For `%name`. The classes are ASCII's, whatever the locale. */
static bool is_in_class(unsigned char byte, unsigned char name) {
    bool is_letter = is_between(byte | 0x20, 'a', 'z');
    bool is_digit = is_between(byte, '0', '9');
    bool is_member;
    switch (is_between(name, 'A', 'Z') ? name | 0x20 : name) {
    case 'a':
        is_member = is_letter;
        break;
    case 'c':
        is_member = byte < ' ' || byte == 0x7F;
        break;
    case 'd':
        is_member = is_digit;
        break;
    case 'g':
        is_member = is_between(byte, '!', '~');
        break;
    case 'l':
        is_member = is_between(byte, 'a', 'z');
        break;
    case 'p':
        is_member = is_between(byte, '!', '~') && !is_letter && !is_digit;
        break;
    case 's':
        is_member = byte == ' ' || is_between(byte, '\t', '\r');
        break;
    case 'u':
        is_member = is_between(byte, 'A', 'Z');
        break;
    case 'w':
        is_member = is_letter || is_digit;
        break;
    case 'x':
        is_member = is_digit || is_between(byte | 0x20, 'a', 'f');
        break;
    case 'z':
        is_member = byte == 0;
        break;
    default:
        return byte == name;
    }
    return is_member != is_between(name, 'A', 'Z');
}

/* One item of a pattern that stands for a single byte: `a`, `.`, `%d` or `[...]`. */
typedef struct item {
    const char *start, *end;
} item;

static item read_item(rw_matcher *matcher, const char *start) {
    const char *limit = matcher->pattern_end;
    const char *at = start + 1;
    if (*start == '%' && at == limit) {
        rw_matcher_refuse(matcher, "malformed pattern (ends with '%')");
        return (item){start, limit};
    }
    if (*start != '[')
        return (item){start, at + (*start == '%')};
    at += at < limit && *at == '^';
    /* The first byte of a set is a member, even if it is the bracket. */
    do
        at += at < limit && *at == '%' ? 2 : 1;
    while (at < limit && *at != ']');
    if (at < limit)
        return (item){start, at + 1};
    rw_matcher_refuse(matcher, "malformed pattern (missing ']')");
    return (item){start, limit};
}

static bool is_in_set(unsigned char byte, item set) {
    const unsigned char *at = (const unsigned char *)set.start + 1;
    const unsigned char *end = (const unsigned char *)set.end - 1;
    bool is_negated = *at == '^';
    bool is_member = false;
    for (at += is_negated; at < end && !is_member;) {
        if (*at == '%') {
            is_member = is_in_class(byte, at[1]);
            at += 2;
        } else if (at + 2 < end && at[1] == '-') {
            is_member = is_between(byte, at[0], at[2]);
            at += 3;
        } else {
            is_member = byte == *at++;
        }
    }
    return is_member != is_negated;
}

static inline bool accepts(rw_matcher *matcher, item wanted, const char *at) {
    rw_matcher_spend(matcher, (size_t)(wanted.end - wanted.start));
    if (at >= matcher->subject_end || matcher->has_given_up)
        return false;
    unsigned char byte = (unsigned char)*at;
    if (*wanted.start == '%')
        return is_in_class(byte, (unsigned char)wanted.start[1]);
    if (*wanted.start == '[')
        return is_in_set(byte, wanted);
    return *wanted.start == '.' || *wanted.start == *at;
}

static const char *match(rw_matcher *matcher, const char *at, const char *pattern);

static const char *match_longest(rw_matcher *matcher, const char *least, item repeated) {
    const char *at = least;
    while (accepts(matcher, repeated, at))
        at++;
    for (;; at--) {
        const char *end = match(matcher, at, repeated.end + 1);
        if (end || at == least || matcher->has_given_up)
            return end;
    }
}

static const char *match_shortest(rw_matcher *matcher, const char *at, item repeated) {
    for (;; at++) {
        const char *end = match(matcher, at, repeated.end + 1);
        if (end || !accepts(matcher, repeated, at))
            return end;
    }
}

static const char *open_capture(rw_matcher *matcher, const char *at, const char *pattern) {
    if (matcher->capture_count == RW_MOST_CAPTURES)
        return rw_matcher_refuse(matcher, "too many captures");
    bool is_position = pattern + 1 < matcher->pattern_end && pattern[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (rw_capture){at, is_position ? RW_CAPTURE_POSITION : RW_CAPTURE_OPEN};
    const char *end = match(matcher, at, pattern + 1 + is_position);
    matcher->capture_count -= end == NULL;
    return end;
}

static const char *close_capture(rw_matcher *matcher, const char *at, const char *pattern) {
    int index = matcher->capture_count - 1;
    while (index >= 0 && matcher->captures[index].length != RW_CAPTURE_OPEN)
        index--;
    if (index < 0)
        return rw_matcher_refuse(matcher, "invalid pattern capture");
    rw_capture *capture = &matcher->captures[index];
    capture->length = at - capture->start;
    const char *end = match(matcher, at, pattern + 1);
    if (!end)
        capture->length = RW_CAPTURE_OPEN;
    return end;
}

/* The next three each take one `%` form off `*pattern`, and give where the subject goes on. */

static const char *take_balanced(rw_matcher *matcher, const char *at, const char **pattern) {
    if (matcher->pattern_end - *pattern < 4)
        return rw_matcher_refuse(matcher, "unbalanced pattern");
    char open = (*pattern)[2];
    char close = (*pattern)[3];
    *pattern += 4;
    if (at >= matcher->subject_end || *at != open)
        return NULL;
    for (size_t depth = 1; ++at < matcher->subject_end && !matcher->has_given_up;) {
        rw_matcher_spend(matcher, 1);
        if (*at == close && --depth == 0)
            return at + 1;
        depth += *at == open && *at != close;
    }
    return NULL;
}

static const char *take_frontier(rw_matcher *matcher, const char *at, const char **pattern) {
    if (*pattern + 2 >= matcher->pattern_end || (*pattern)[2] != '[')
        return rw_matcher_refuse(matcher, "missing '[' after '%f' in pattern");
    item set = read_item(matcher, *pattern + 2);
    if (matcher->has_given_up)
        return NULL;
    *pattern = set.end;
    rw_matcher_spend(matcher, (size_t)(set.end - set.start));
    unsigned char before = at > matcher->subject ? (unsigned char)at[-1] : 0;
    unsigned char after = at < matcher->subject_end ? (unsigned char)*at : 0;
    return !is_in_set(before, set) && is_in_set(after, set) ? at : NULL;
}

static const char *take_repeat_of_capture(rw_matcher *matcher, const char *at,
                                          const char **pattern) {
    int index = (*pattern)[1] - '1';
    *pattern += 2;
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].length == RW_CAPTURE_OPEN)
        return rw_matcher_refuse(matcher, "invalid capture index");
    rw_capture capture = matcher->captures[index];
    if (capture.length < 0 || capture.length > matcher->subject_end - at)
        return NULL;
    rw_matcher_spend(matcher, (size_t)capture.length / 16 + 1);
    return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

typedef const char *form_taker(rw_matcher *matcher, const char *at, const char **pattern);

static form_taker *special_form(const rw_matcher *matcher, const char *pattern) {
    if (*pattern != '%' || pattern + 1 == matcher->pattern_end)
        return NULL;
    if (pattern[1] == 'b')
        return take_balanced;
    if (pattern[1] == 'f')
        return take_frontier;
    return is_between((unsigned char)pattern[1], '0', '9') ? take_repeat_of_capture : NULL;
}

/* Loops while there is one way to go on, and recurses where there is a choice. */
static const char *match_items(rw_matcher *matcher, const char *at, const char *pattern) {
    while (at && pattern < matcher->pattern_end && !matcher->has_given_up) {
        if (*pattern == '(')
            return open_capture(matcher, at, pattern);
        if (*pattern == ')')
            return close_capture(matcher, at, pattern);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->subject_end ? at : NULL;
        form_taker *take = special_form(matcher, pattern);
        if (take) {
            at = take(matcher, at, &pattern);
            continue;
        }
        item wanted = read_item(matcher, pattern);
        int suffix = wanted.end < matcher->pattern_end ? *wanted.end : 0;
        if (suffix == '*')
            return match_longest(matcher, at, wanted);
        if (suffix == '-')
            return match_shortest(matcher, at, wanted);
        bool is_there = accepts(matcher, wanted, at);
        if (suffix == '+')
            return is_there ? match_longest(matcher, at + 1, wanted) : NULL;
        pattern = wanted.end + (suffix == '?');
        const char *end = suffix == '?' && is_there ? match(matcher, at + 1, pattern) : NULL;
        if (end)
            return end;
        if (suffix != '?')
            at = is_there ? at + 1 : NULL;
    }
    return at;
}

static const char *match(rw_matcher *matcher, const char *at, const char *pattern) {
    if (++matcher->depth > DEEPEST)
        return rw_matcher_refuse(matcher, "pattern too complex");
    rw_matcher_spend(matcher, 1);
    const char *end = match_items(matcher, at, pattern);
    matcher->depth--;
    return end;
}

const char *rw_match_at(rw_matcher *matcher, const char *at, const char *pattern) {
    matcher->depth = 0;
    matcher->capture_count = 0;
    return match(matcher, at, pattern);
}
