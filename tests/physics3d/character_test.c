/* The gameplay tests of tests/physics3d/character, each in 3D and in 2D. */
#include "lua/stage.h"
#include "lua/story.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

static void passes(const char *scene, const char *topic, const char *frame_rate) {
    stage game;
    stage_open(&game);
    char arguments[128];
    snprintf(arguments, sizeof arguments,
             "run scenes/%s.toml --headless --test tests/%s.lua --frame-rate %s", scene, topic,
             frame_rate);
    cr_assert_eq(chdir(SOURCE_FOLDER "/tests/physics3d/character"), 0);
    cr_expect_eq(stage_run(&game, arguments), 0);
    cr_expect_str_empty(rw_buffer_text(&game.output), "%s", rw_buffer_text(&game.output));
    stage_close(&game);
}

#define TOPIC(name)                                                                                \
    Test(character, name##_3d) {                                                                   \
        passes("deep", #name, "60");                                                               \
    }                                                                                              \
    Test(character, name##_2d) {                                                                   \
        passes("flat", #name, "60");                                                               \
    }

TOPIC(ground)
TOPIC(walls)
TOPIC(slopes)
TOPIC(steps)
TOPIC(jumps)
TOPIC(platforms)
TOPIC(stairs)
TOPIC(pushes)
TOPIC(identity)
TOPIC(rest)
TOPIC(loads)
TOPIC(truth)
TOPIC(wedges)

Test(character, frames) {
    static const char *const rates[] = {"24", "59", "60", "120", "144", "uneven"};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        passes("deep", "frames", rates[i]);
        passes("flat", "frames", rates[i]);
    }
}

STORIES(physics3d, character)
