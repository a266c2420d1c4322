/* The engine as a C program drives it. */
#include "lua/stage.h"
#include "rowan/extend/engine.h"
#include "support/doubles.h"

#include <criterion/criterion.h>

static const char *const phase_names[RW_PHASE_COUNT] = {
    "input", "update", "fixed",  "physics", "touches", "animation",
    "late",  "ui",     "events", "release", "destroy", "draw"};

static stage game;

static void open_stage(void) {
    stage_open(&game);
}

static void close_stage(void) {
    stage_close(&game);
}

TestSuite(engine, .init = open_stage, .fini = close_stage);

static void note_phase(rw_engine *engine, double seconds, void *name) {
    (void)engine, (void)seconds;
    rw_buffer_format(&game.output, "%s ", (const char *)name);
}

static rw_status add_a_system_to_each_phase(rw_engine *engine, void *state) {
    (void)state;
    for (int phase = RW_PHASE_COUNT - 1; phase >= 0; phase--) {
        rw_system_def system = {
            .phase = (rw_phase)phase, .run = note_phase, .user = (void *)phase_names[phase]};
        cr_assert_eq(rw_engine_add_system(engine, &system), RW_OK);
    }
    return RW_OK;
}

Test(engine, systems_run_by_phase_and_after_scripts) {
    static const rw_plugin plugin = {.name = "phases", .setup = add_a_system_to_each_phase};
    static const rw_plugin *const plugins[] = {&plugin, NULL};
    game.options.game_plugins = plugins;
    stage_write(&game, "scenes/main.toml", "nodes = [{ name = 'A', script = 'a.lua' }]");
    stage_write(&game, "a.lua",
                "function on_update() print('U') self:destroy() events.emit('E', { print }) end\n"
                "function on_fixed_update() print('F') end\n"
                "function on_late_update() print('L') end\n"
                "function on_event(name) print(name) end\n"
                "function on_destroy() print('D') end\n");
    stage_play(&game, 1);
    cr_expect_str_eq(rw_buffer_text(&game.output),
                     "input U\nupdate F\nfixed physics touches animation L\nlate ui E\n"
                     "events release D\ndestroy draw ");
}

Test(engine, after_ten_reloads_an_event_is_delivered_once) {
    static const char script[] =
        "events.on('ping', function() print('subscriber') end)\n"
        "function on_event() print('hook') end\n"
        "function on_ready() self.state.runs = (self.state.runs or 0) + 1 end\n"
        "timer.after(0.5, function() print(self.state.runs) events.emit('ping') end)\n";
    for (int save = 0; save <= 10; save++) {
        stage_write(&game, "main.lua", script);
        stage_play(&game, 15);
    }
    stage_play(&game, 60);
    cr_expect_str_eq(rw_buffer_text(&game.output), "11\nsubscriber\nhook\n");
}

static const char shot[] = "pool = { capacity = 64 }\n"
                           "nodes = [{ name = 'Shot', tags = ['shot'], script = 'shot.lua' },\n"
                           "         { name = 'Tip', parent = 'Shot', shape = 'ball' }]\n";

Test(engine, a_warm_pooled_spawn_allocates_nothing) {
    static test_memory memory;
    game.options.world.allocator = test_allocator(&memory);
    stage_write(&game, "prefabs/Shot.toml", shot);
    stage_write(&game, "shot.lua",
                "defaults = { born = 0 }\n"
                "function on_update() if time.frame > params.born + 5 then self:destroy() end end");
    stage_write(&game, "main.lua",
                "function on_update()\n"
                "  scene.spawn('Shot', vec3(1))\n"
                "  scene.spawn('Shot', vec3(1), { params = { born = time.frame } })\n"
                "end\n");
    stage_play(&game, 100);
    size_t calls_when_warm = memory.calls;
    stage_play(&game, 300);
    cr_expect_eq(memory.calls, calls_when_warm, "%zu more", memory.calls - calls_when_warm);
    cr_expect_str_empty(rw_buffer_text(&game.output));
}

Test(engine, memory_stays_flat_over_spawns_timers_subscriptions_and_switches) {
    static test_memory memory;
    game.options.world.allocator = test_allocator(&memory);
    stage_write(&game, "prefabs/Shot.toml", shot);
    stage_write(&game, "shot.lua",
                "self.state.ballast = ('x'):rep(500) .. time.frame\n"
                "local later = timer.after(1000, function() print(later) end)\n"
                "timer.after(0, function() self:destroy() wait(1000) end)\n"
                "events.on('name' .. time.frame, function() print(self) end)\n"
                "function on_destroy() events.emit('gone', self.state) end\n");
    stage_write(&game, "main.lua",
                "function on_update()\n"
                "  for _ = 1, 10 do scene.spawn('Shot') end\n"
                "  if time.frame % 20 == 0 then scene.load('main') end\n"
                "  if time.frame % 1000 ~= 0 then return end\n"
                "  for _ = 1, 3 do collectgarbage() end\n"
                "  game.state.first = game.state.first or collectgarbage('count')\n"
                "  local kilobytes = collectgarbage('count') - game.state.first\n"
                "  print(kilobytes < 1000 and 'flat' or kilobytes)\n"
                "end\n");
    stage_play(&game, 1000);
    size_t blocks_when_warm = memory.live;
    stage_play(&game, 2000);
    cr_expect_leq(memory.live, blocks_when_warm + 2);
    cr_expect_str_eq(rw_buffer_text(&game.output), "flat\nflat\nflat\n", "%s",
                     rw_buffer_text(&game.output));
}
