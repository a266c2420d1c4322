/* Cuts valid, terminated Lua into tokens. An operator comes one character at a time, but for dots
 * and `::`. */
#ifndef RW_SCRIPT_LUA_LEXER_H
#define RW_SCRIPT_LUA_LEXER_H

#include <stdbool.h>

typedef struct rw_lua_token {
    const char *start, *end;
} rw_lua_token;

/* The first at or after `at`. Past the last, it is empty and starts at `end`. */
rw_lua_token rw_lua_next_token(const char *at, const char *end);

const char *rw_lua_skip_line(const char *at, const char *end);

bool rw_lua_token_is(rw_lua_token word, const char *text);
bool rw_lua_token_is_among(rw_lua_token word, const char *const *texts); /* ending with NULL */
bool rw_lua_token_is_name(rw_lua_token word);                            /* and no keyword */
bool rw_lua_token_is_number(rw_lua_token word);
bool rw_lua_token_is_string(rw_lua_token word);

#endif
