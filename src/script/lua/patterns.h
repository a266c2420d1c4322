/* What engine/patterns.lua needs of the matcher. */
#ifndef RW_SCRIPT_LUA_PATTERNS_H
#define RW_SCRIPT_LUA_PATTERNS_H

#include "script/lua/matcher.h"

typedef enum rw_search_manner {
    RW_SEARCH_AS_PATTERN,
    RW_SEARCH_UNANCHORED, /* `^` is a byte like any other */
    RW_SEARCH_AS_TEXT,
    RW_SEARCH_AS_EITHER, /* as text if it has no special byte */
} rw_search_manner;

/* Lua reads this through the FFI: see engine/native.lua. Places are offsets into the subject. */
typedef struct rw_lua_search {
    int32_t steps;       /* until the matcher next looks at the clock */
    int32_t start, stop; /* of the latest match; `stop` is -1 if there was none */
    int32_t count;       /* of captures; with none, the first is the whole match */
    struct {
        int32_t start, length;
    } captures[RW_MOST_CAPTURES];
} rw_lua_search;

/* It touches no Lua state. So it gives false where a look is due, or the pattern is malformed. */
bool rw_lua_try_search(rw_lua_search *found, const char *subject, int subject_length,
                       const char *pattern, int pattern_length, int offset,
                       rw_search_manner manner);

/* A Lua function, whose upvalue points to an rw_lua_search. It takes the function that raises once
 * a script's time is up. It gives one that finishes any search, and `gsub`. */
int rw_lua_make_patterns(lua_State *state);

#endif
