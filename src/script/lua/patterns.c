#include "script/lua/patterns.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

/* Upvalues. */
enum {
    SEARCH = 1,
    LOOK,
};

static void begin(rw_matcher *matcher, lua_State *state, rw_lua_search *search) {
    matcher->state = state;
    matcher->look = lua_upvalueindex(LOOK);
    matcher->steps = &search->steps;
    matcher->has_given_up = false;
}

/* From the first two arguments. Returns the pattern. */
static const char *begin_call(rw_matcher *matcher, lua_State *state) {
    size_t subject_length;
    size_t pattern_length;
    begin(matcher, state, lua_touserdata(state, lua_upvalueindex(SEARCH)));
    matcher->subject = luaL_checklstring(state, 1, &subject_length);
    matcher->subject_end = matcher->subject + subject_length;
    const char *pattern = luaL_checklstring(state, 2, &pattern_length);
    matcher->pattern_end = pattern + pattern_length;
    return pattern;
}

/* A pattern without captures has the whole match as its first. */
static void push_capture(rw_matcher *matcher, int index, const char *start, const char *end) {
    lua_State *state = matcher->state;
    if (index > 0 && index >= matcher->capture_count) {
        luaL_error(state, "invalid capture index");
        return;
    }
    rw_capture capture =
        matcher->capture_count ? matcher->captures[index] : (rw_capture){start, end - start};
    if (capture.length == RW_CAPTURE_OPEN)
        luaL_error(state, "unfinished capture");
    if (capture.length == RW_CAPTURE_POSITION)
        lua_pushinteger(state, capture.start - matcher->subject + 1);
    else
        lua_pushlstring(state, capture.start, (size_t)capture.length);
}

static int push_captures(rw_matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count > 0 ? matcher->capture_count : 1;
    luaL_checkstack(matcher->state, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

/* These two move `*start` to the first match, and give its end. */

static const char *find_pattern(rw_matcher *matcher, const char **start, const char *pattern,
                                bool may_anchor) {
    bool is_anchored = may_anchor && *pattern == '^';
    for (;; ++*start) {
        const char *end = rw_match_at(matcher, *start, pattern + is_anchored);
        if (end || is_anchored || *start == matcher->subject_end || matcher->has_given_up)
            return end;
    }
}

static const char *find_text(rw_matcher *matcher, const char **start, const char *text) {
    size_t length = (size_t)(matcher->pattern_end - text);
    const char *found = memmem(*start, (size_t)(matcher->subject_end - *start), text, length);
    rw_matcher_spend(matcher,
                     (size_t)((found ? found : matcher->subject_end) - *start) / 4 + length);
    matcher->capture_count = 0;
    *start = found;
    return found ? found + length : NULL;
}

static bool has_special_bytes(const char *pattern, const char *end) {
    static const bool is_special[UCHAR_MAX + 1] = {
        ['^'] = true, ['$'] = true, ['*'] = true, ['+'] = true, ['?'] = true,
        ['.'] = true, ['('] = true, ['['] = true, ['%'] = true, ['-'] = true};
    for (; pattern < end; pattern++) {
        if (is_special[(unsigned char)*pattern])
            return true;
    }
    return false;
}

static void search(rw_matcher *matcher, rw_lua_search *found, const char *pattern, int offset,
                   rw_search_manner manner) {
    const char *start = matcher->subject + offset;
    bool is_text =
        manner == RW_SEARCH_AS_TEXT ||
        (manner == RW_SEARCH_AS_EITHER && !has_special_bytes(pattern, matcher->pattern_end));
    const char *end = is_text
                          ? find_text(matcher, &start, pattern)
                          : find_pattern(matcher, &start, pattern, manner != RW_SEARCH_UNANCHORED);
    found->stop = end ? (int32_t)(end - matcher->subject) : -1;
    if (!end)
        return;
    found->start = found->captures[0].start = (int32_t)(start - matcher->subject);
    found->captures[0].length = (int32_t)(end - start);
    found->count = matcher->capture_count;
    for (int i = 0; i < matcher->capture_count; i++) {
        if (matcher->captures[i].length == RW_CAPTURE_OPEN)
            rw_matcher_refuse(matcher, "unfinished capture");
        found->captures[i].start = (int32_t)(matcher->captures[i].start - matcher->subject);
        found->captures[i].length = (int32_t)matcher->captures[i].length;
    }
}

bool rw_lua_try_search(rw_lua_search *found, const char *subject, int subject_length,
                       const char *pattern, int pattern_length, int offset,
                       rw_search_manner manner) {
    rw_matcher matcher;
    begin(&matcher, NULL, found);
    matcher.subject = subject;
    matcher.subject_end = subject + subject_length;
    matcher.pattern_end = pattern + pattern_length;
    search(&matcher, found, pattern, offset, manner);
    return !matcher.has_given_up;
}

/* Takes the subject, the pattern, the offset and the manner. */
static int search_with_looks(lua_State *state) {
    rw_matcher matcher;
    const char *pattern = begin_call(&matcher, state);
    search(&matcher, lua_touserdata(state, lua_upvalueindex(SEARCH)), pattern,
           (int)lua_tointeger(state, 3), (rw_search_manner)lua_tointeger(state, 4));
    return 0;
}

static void add_template(rw_matcher *matcher, luaL_Buffer *out, const char *start,
                         const char *end) {
    size_t length;
    const char *text = lua_tolstring(matcher->state, 3, &length);
    rw_matcher_spend(matcher, length);
    for (size_t i = 0; i < length; i++) {
        bool is_escape = text[i] == '%';
        char byte = text[i += is_escape];
        if (!is_escape || byte < '0' || byte > '9') {
            luaL_addchar(out, byte);
            continue;
        }
        rw_matcher_spend(matcher, (size_t)(end - start));
        if (byte == '0')
            lua_pushlstring(matcher->state, start, (size_t)(end - start));
        else
            push_capture(matcher, byte - '1', start, end);
        luaL_addvalue(out);
    }
}

static void add_replacement(rw_matcher *matcher, luaL_Buffer *out, const char *start,
                            const char *end) {
    lua_State *state = matcher->state;
    if (lua_isstring(state, 3)) {
        add_template(matcher, out, start, end);
        return;
    }
    if (lua_istable(state, 3)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(state, 3);
    } else {
        lua_pushvalue(state, 3);
        lua_call(state, push_captures(matcher, start, end), 1);
    }
    if (!lua_toboolean(state, -1)) {
        lua_pop(state, 1);
        lua_pushlstring(state, start, (size_t)(end - start));
    } else if (!lua_isstring(state, -1)) {
        luaL_error(state, "invalid replacement value (a %s)", luaL_typename(state, -1));
    }
    rw_matcher_spend(matcher, lua_objlen(state, -1));
    luaL_addvalue(out);
}

static int gsub(lua_State *state) {
    rw_matcher matcher;
    const char *pattern = begin_call(&matcher, state);
    if (!lua_isstring(state, 3) && !lua_istable(state, 3) && !lua_isfunction(state, 3))
        return luaL_argerror(state, 3, "string/function/table expected");
    double most = luaL_optnumber(state, 4, 1e18);
    bool is_anchored = *pattern == '^';
    luaL_Buffer out;
    luaL_buffinit(state, &out);
    const char *at = matcher.subject;
    lua_Integer count = 0;
    while ((double)(count + 1) <= most) {
        const char *end = rw_match_at(&matcher, at, pattern + is_anchored);
        if (end) {
            count++;
            add_replacement(&matcher, &out, at, end);
        }
        if (end && end > at)
            at = end;
        else if (at < matcher.subject_end)
            luaL_addchar(&out, *at++);
        else
            break;
        if (is_anchored)
            break;
    }
    lua_pushlstring(state, at, (size_t)(matcher.subject_end - at));
    luaL_addvalue(&out);
    luaL_pushresult(&out);
    lua_pushinteger(state, count);
    return 2;
}

int rw_lua_make_patterns(lua_State *state) {
    static const lua_CFunction functions[] = {search_with_looks, gsub};
    for (int i = 0; i < 2; i++) {
        lua_pushvalue(state, lua_upvalueindex(SEARCH));
        lua_pushvalue(state, 1);
        lua_pushcclosure(state, functions[i], LOOK);
    }
    return 2;
}
