#include "lua/stage.h"
#include "lua/story.h"

STORIES(particles, scripts)

Test(particles, a_faulty_effect_needs_no_reporter) {
    stage game;
    stage_open(&game);
    game.options.world.reporter = (rw_reporter){0};
    stage_write(&game, "vfx/bad.vfx.ron", "(lifetime: true)");
    stage_write(&game, "main.lua", "vfx.play('bad') print('went on')");
    stage_play(&game, 1);
    cr_expect_str_eq(rw_buffer_text(&game.output), "went on\n");
    cr_expect_eq(rw_engine_exit_status(game.engine), 1);
    stage_close(&game);
}
