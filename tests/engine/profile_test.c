/* The stage's clock moves at each reading, and a script's loop reads it now and then. */
#include "engine/profile/stats.h"
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <stdio.h>

static const char lua_work[] = "function work() for _ = 1, 20000 do end end\n";
static const char angelscript_work[] = "void work() { for (int i = 0; i < 20000; i++) {} }\n";

/* A file with this text must be charged for `work`, and the idle ones around it must not. */
static void expect_charged(const char *file, const char *work, const char *text) {
    stage game;
    stage_open(&game);
    char whole[1024];
    snprintf(whole, sizeof whole, "%s%s", work, text);
    stage_write(&game, file, whole);
    snprintf(whole, sizeof whole,
             "script = 'main.lua'\nnodes = [{ name = 'A', script = '%s', collider2d = {}, "
             "body2d = {} }, { collider2d = {}, trigger = true }]",
             file);
    stage_write(&game, "scenes/main.toml", whole);
    stage_write(&game, "main.lua",
                "events.on('go', function() end)\n"
                "timer.after(0, function() events.emit('go'); scene.find('A'):call('called') end)\n"
                "timer.after(0.1, function() scene.find('A'):destroy() end)");
    stage_play(&game, 10);
    rw_arena arena = {.allocator = &game.allocator};
    const rw_value *scripts = rw_value_get(rw_engine_stats(game.engine, &arena), "scripts");
    double busy = 0;
    double idle = 0;
    cr_expect(rw_value_number(rw_value_get(scripts, file), &busy) &&
              rw_value_number(rw_value_get(scripts, "main.lua"), &idle));
    cr_expect(busy > 1.5 && idle < 0.75, "%s: %g and %g ms\n%s", text, busy, idle,
              rw_buffer_text(&game.output));
    rw_arena_free(&arena);
    stage_close(&game);
}

Test(profile, counts_every_way_into_a_lua_file) {
    static const char *const texts[] = {"work()",
                                        "on_ready = work",
                                        "timer.after(0, work)",
                                        "events.on('go', work)",
                                        "on_event = work",
                                        "on_trigger_enter = work",
                                        "on_destroy = work",
                                        "called = work",
                                        "on_update = work"};
    for (size_t i = 0; i < RW_COUNT(texts); i++)
        expect_charged("a.lua", lua_work, texts[i]);
}

Test(profile, counts_every_way_into_an_angelscript_file) {
    static const char *const texts[] = {
        "void on_ready() { work(); }",
        "void on_ready() { timer.after(0, work); }",
        "void on_ready() { events.on('go', function(payload) { work(); }); }",
        "void on_event() { work(); }",
        "void on_trigger_enter() { work(); }",
        "void on_destroy() { work(); }",
        "void called() { work(); }",
        "void on_update() { work(); }"};
    for (size_t i = 0; i < RW_COUNT(texts); i++)
        expect_charged("a.as", angelscript_work, texts[i]);
}
