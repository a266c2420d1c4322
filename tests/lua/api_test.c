/* Each row of the API table, used and misused by the gameplay tests of tests/lua/game. */
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <lauxlib.h>
#include <stdio.h>
#include <unistd.h>

static void passes(const char *topic) {
    stage game;
    stage_open(&game);
    char arguments[128];
    snprintf(arguments, sizeof arguments, "run --headless --test tests/%s.lua", topic);
    cr_assert_eq(chdir(SOURCE_FOLDER "/tests/lua/game"), 0);
    cr_expect_eq(stage_run(&game, arguments), 0);
    cr_expect_str_empty(rw_buffer_text(&game.output), "%s", rw_buffer_text(&game.output));
    stage_close(&game);
}

#define TOPIC(name)                                                                                \
    Test(lua_api, name) {                                                                          \
        passes(#name);                                                                             \
    }

TOPIC(tree)
TOPIC(space)
TOPIC(maths)
TOPIC(components)
TOPIC(making)
TOPIC(time)
TOPIC(input)
TOPIC(saves)
TOPIC(sandbox)
TOPIC(patterns)

Test(lua_api, the_stubs_are_valid_lua) {
    stage game;
    stage_open(&game);
    cr_assert_eq(stage_run(&game, "schema --lua"), 0);
    const char *stubs = rw_buffer_text(&game.output);
    cr_expect_not_null(strstr(stubs, "set_position"));
    lua_State *state = luaL_newstate();
    cr_expect_eq(luaL_loadstring(state, stubs), 0, "%s", lua_tostring(state, -1));
    lua_close(state);
    stage_close(&game);
}
