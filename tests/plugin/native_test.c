#include "lua/story.h"

#include "base/files.h"
#include "lua/stage.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

/* The user's config folder lies beside each story's project. */
static void use_own_config(void) {
    unsetenv("XDG_CONFIG_HOME");
    setenv("HOME", "/proc/self/cwd/../home", 1);
    setenv("ROWAN_HEADERS", SOURCE_FOLDER "/include", 1);
}

TestSuite(plugin, .init = use_own_config);

STORIES(plugin, native)

static void expect_shell(stage *game, const char *line) {
    cr_assert_eq(stage_shell(game, line), 0, "%s\n%s", line, rw_buffer_text(&game->output));
    cr_expect_str_empty(rw_buffer_text(&game->output), "%s", rw_buffer_text(&game->output));
}

Test(plugin, the_example_builds_against_an_installed_rowan_and_runs) {
    stage game;
    stage_open(&game);
    expect_shell(&game, "cmake --install '" BUILD_FOLDER "' --prefix ../usr >/dev/null && "
                        "test -f ../usr/lib*/librowan-core.a -a -f ../usr/lib*/librowan.a && "
                        "cp -r '" SOURCE_FOLDER "/examples/plugin/.' . && "
                        "make -s -B PREFIX=../usr CFLAGS='-Werror -Wpedantic'");
    expect_shell(&game, "../usr/bin/rowan run --trust --strict --headless --test tests/orbit.lua");
    expect_shell(&game,
                 "../usr/bin/rowan run --headless --frames 60 --size 200x200 --screenshot a.png");
    int width, height, channels;
    unsigned char *pixels = stbi_load("a.png", &width, &height, &channels, 3);
    cr_assert_not_null(pixels);
    /* A metre is 20 pixels. The planet is at the top, and has come from the right. */
    const unsigned char *planet = pixels + 3 * (40 * width + 100);
    const unsigned char *trail = pixels + 3 * (45 * width + 125);
    const unsigned char *ahead = pixels + 3 * (45 * width + 74);
    cr_expect(planet[0] == 0x44 && planet[1] == 0x88 && planet[2] == 0xFF);
    cr_expect(trail[2] > 0x60 && ahead[2] == 0x20, "%x %x", trail[2], ahead[2]);
    stbi_image_free(pixels);
    stage_close(&game);
}
