/* The functions of Lua's string library that take patterns, on the interruptible matcher. */
#include "script/lua/patterns.h"

#include "script/lua/matcher.h"

#include <lauxlib.h>
#include <string.h>

/* Upvalues. The last three are only those of gmatch's iterator. */
enum {
    STEPS = 1,
    LOOK,
    SUBJECT,
    PATTERN,
    OFFSET,
};

/* Returns the pattern. */
static const char *begin(rw_matcher *matcher, lua_State *state, int subject_at, int pattern_at) {
    size_t subject_length;
    size_t pattern_length;
    matcher->state = state;
    matcher->look = lua_upvalueindex(LOOK);
    matcher->steps = lua_touserdata(state, lua_upvalueindex(STEPS));
    matcher->subject = luaL_checklstring(state, subject_at, &subject_length);
    matcher->subject_end = matcher->subject + subject_length;
    const char *pattern = luaL_checklstring(state, pattern_at, &pattern_length);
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

static int push_captures(rw_matcher *matcher, const char *start, const char *end, int least) {
    int count = matcher->capture_count > least ? matcher->capture_count : least;
    luaL_checkstack(matcher->state, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

static const char *starting_point(const rw_matcher *matcher) {
    double length = (double)(matcher->subject_end - matcher->subject);
    double position = luaL_optnumber(matcher->state, 3, 1);
    double offset = position < 0 ? length + position : position - 1;
    if (offset > length)
        return matcher->subject_end;
    return matcher->subject + (offset > 0 ? (size_t)offset : 0);
}

/* Moves `*start` to the first match, and gives its end. */
static const char *search(rw_matcher *matcher, const char **start, const char *pattern,
                          bool may_anchor) {
    bool is_anchored = may_anchor && *pattern == '^';
    for (; *start <= matcher->subject_end; ++*start) {
        const char *end = rw_match_at(matcher, *start, pattern + is_anchored);
        if (end || is_anchored || *start == matcher->subject_end)
            return end;
    }
    return NULL;
}

static bool has_special_bytes(const char *pattern, const char *end) {
    for (; pattern < end; pattern++) {
        if (*pattern && strchr("^$*+?.([%-", *pattern))
            return true;
    }
    return false;
}

static int find(lua_State *state) {
    rw_matcher matcher;
    const char *pattern = begin(&matcher, state, 1, 2);
    const char *start = starting_point(&matcher);
    const char *end;
    if (lua_toboolean(state, 4) || !has_special_bytes(pattern, matcher.pattern_end)) {
        size_t length = (size_t)(matcher.pattern_end - pattern);
        const char *found = memmem(start, (size_t)(matcher.subject_end - start), pattern, length);
        rw_matcher_spend(&matcher,
                         (size_t)((found ? found : matcher.subject_end) - start) / 4 + length);
        start = found;
        end = found ? found + length : NULL;
        matcher.capture_count = 0;
    } else {
        end = search(&matcher, &start, pattern, true);
    }
    if (!end) {
        lua_pushnil(state);
        return 1;
    }
    lua_pushinteger(state, start - matcher.subject + 1);
    lua_pushinteger(state, end - matcher.subject);
    return 2 + push_captures(&matcher, start, end, 0);
}

static int match(lua_State *state) {
    rw_matcher matcher;
    const char *pattern = begin(&matcher, state, 1, 2);
    const char *start = starting_point(&matcher);
    const char *end = search(&matcher, &start, pattern, true);
    if (end)
        return push_captures(&matcher, start, end, 1);
    lua_pushnil(state);
    return 1;
}

static int next_match(lua_State *state) {
    rw_matcher matcher;
    const char *pattern =
        begin(&matcher, state, lua_upvalueindex(SUBJECT), lua_upvalueindex(PATTERN));
    const char *start = matcher.subject + lua_tointeger(state, lua_upvalueindex(OFFSET));
    const char *end = search(&matcher, &start, pattern, false);
    if (!end)
        return 0;
    lua_pushinteger(state, end - matcher.subject + (end == start));
    lua_replace(state, lua_upvalueindex(OFFSET));
    return push_captures(&matcher, start, end, 1);
}

static int gmatch(lua_State *state) {
    luaL_checkstring(state, 1);
    luaL_checkstring(state, 2);
    lua_pushvalue(state, lua_upvalueindex(STEPS));
    lua_pushvalue(state, lua_upvalueindex(LOOK));
    lua_pushvalue(state, 1);
    lua_pushvalue(state, 2);
    lua_pushinteger(state, 0);
    lua_pushcclosure(state, next_match, OFFSET);
    return 1;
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
        lua_call(state, push_captures(matcher, start, end, 1), 1);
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
    const char *pattern = begin(&matcher, state, 1, 2);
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
    static const luaL_Reg functions[] = {
        {"find", find}, {"match", match}, {"gmatch", gmatch}, {"gsub", gsub}};
    lua_newtable(state);
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
        lua_pushvalue(state, lua_upvalueindex(1));
        lua_pushvalue(state, 1);
        lua_pushcclosure(state, functions[i].func, LOOK);
        lua_setfield(state, -2, functions[i].name);
    }
    return 1;
}
