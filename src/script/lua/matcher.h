/* Lua's string patterns, with a step counter. LuaJIT's own matcher cannot be interrupted, and a
 * short pattern can take it years. */
#ifndef RW_SCRIPT_LUA_MATCHER_H
#define RW_SCRIPT_LUA_MATCHER_H

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RW_MOST_CAPTURES = 32,
    RW_CAPTURE_OPEN = -1,
    RW_CAPTURE_POSITION = -2,
};

typedef struct rw_capture {
    const char *start;
    ptrdiff_t length; /* or one of the two values above */
} rw_capture;

typedef struct rw_matcher {
    lua_State *state; /* without one it gives up where it would look or raise an error */
    bool has_given_up;
    int look;       /* the stack index of a function that raises once the script's time is up */
    int32_t *steps; /* until that is next called */
    const char *subject, *subject_end;
    const char *pattern_end;
    int depth, capture_count;
    rw_capture captures[RW_MOST_CAPTURES];
} rw_matcher;

/* Counts work that is done outside the matcher. */
void rw_matcher_spend(rw_matcher *matcher, size_t steps);

/* Raises an error, or gives up. Returns NULL. */
const char *rw_matcher_refuse(rw_matcher *matcher, const char *reason);

/* The end of the match that begins at `at`, or NULL. A malformed pattern raises a Lua error. */
const char *rw_match_at(rw_matcher *matcher, const char *at, const char *pattern);

#endif
