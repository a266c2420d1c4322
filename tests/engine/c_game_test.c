/* Events, timers, touches and scripts from C, beside both languages. */
#include "lua/stage.h"
#include "rowan/rowan.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

static stage game;

static void open_game(void) {
    stage_open(&game);
    stage_write(&game, "main.lua", "");
}

static void close_game(void) {
    stage_close(&game);
}

TestSuite(c_game, .init = open_game, .fini = close_game);

#define EXPECT_AFTER(frames, wanted)                                                               \
    do {                                                                                           \
        stage_play(&game, frames);                                                                 \
        cr_expect_str_eq(rw_buffer_text(&game.output), wanted);                                    \
        rw_buffer_clear(&game.output);                                                             \
    } while (0)

static rw_world *world(void) {
    return rw_engine_world(game.engine);
}

static rw_node find(const char *name) {
    return rw_world_find(world(), name);
}

static void start(const char *scene) {
    stage_write(&game, "scenes/main.toml", scene);
    stage_write(&game, "scenes/next.toml", "");
    stage_play(&game, 0);
}

static void add_system(rw_system_def system) {
    cr_assert_eq(rw_engine_add_system(game.engine, &system), RW_OK);
}

static void say(rw_engine *engine, rw_node owner, void *word) {
    (void)owner;
    rw_buffer_format(&game.output, "%s@%d ", (char *)word, (int)rw_engine_time(engine)->frame);
}

static rw_timer_def in_frames(int frames, char *word) {
    return (rw_timer_def){.seconds = frames / 60.0, .callback = say, .user = word};
}

static rw_timer after(rw_timer_def def) {
    rw_timer timer;
    cr_assert_eq(rw_timer_after(game.engine, &def, &timer), RW_OK);
    return timer;
}

static rw_timer every(rw_timer_def def) {
    rw_timer timer;
    cr_assert_eq(rw_timer_every(game.engine, &def, &timer), RW_OK);
    return timer;
}

static void hear(rw_engine *engine, const rw_event *event, void *word) {
    (void)engine;
    double number = -1;
    rw_value_number(rw_value_get(event->payload, "n"), &number);
    rw_buffer_format(&game.output, "%s:%s%s=%g ", (char *)word, event->name,
                     rw_node_is_null(event->target) ? "" : "!", number);
}

static void read_events(rw_engine *engine, double seconds, void *word) {
    (void)seconds;
    rw_events events = rw_engine_events(engine);
    cr_expect_eq(rw_engine_events(engine).count, events.count);
    for (uint32_t i = 0; i < events.count; i++)
        hear(engine, &events.items[i], word);
}

static void emit(const char *name, double number) {
    rw_value member = rw_value_of_number("n", number);
    rw_value payload = rw_value_of_members(NULL, &member, 1);
    cr_assert_eq(rw_event_emit(game.engine, name, &payload), RW_OK);
}

static rw_subscription subscribe(rw_subscription_def def) {
    rw_subscription subscription;
    def.callback = def.callback ? def.callback : hear;
    cr_assert_eq(rw_event_subscribe(game.engine, &def, &subscription), RW_OK);
    return subscription;
}

Test(c_game, timers_fire_in_order_and_can_be_cancelled) {
    start("");
    rw_timer beat = every(in_frames(2, "beat"));
    rw_timer first = after(in_frames(2, "a"));
    after(in_frames(1, "b"));
    rw_timer_cancel(game.engine, after(in_frames(1, "never")));
    EXPECT_AFTER(4, "b@1 beat@2 a@2 beat@4 ");
    rw_timer_cancel(game.engine, beat);
    stage_play(&game, 1);
    for (int i = 0; i < 4; i++)
        after(in_frames(2, "c"));
    rw_timer_cancel(game.engine, beat);
    rw_timer_cancel(game.engine, first);
    rw_timer_cancel(game.engine, (rw_timer){0});
    rw_timer_cancel(game.engine, (rw_timer){UINT64_MAX});
    EXPECT_AFTER(4, "c@7 c@7 c@7 c@7 ");
}

static void cancel_self(rw_engine *engine, rw_node owner, void *timer) {
    say(engine, owner, "once");
    rw_timer_cancel(engine, *(rw_timer *)timer);
    after(in_frames(0, "next"));
}

Test(c_game, a_timer_can_cancel_itself) {
    start("");
    rw_timer timer = every((rw_timer_def){.callback = cancel_self, .user = &timer});
    EXPECT_AFTER(4, "once@1 next@2 ");
}

Test(c_game, timers_keep_step_with_scripts_through_pauses_and_holds) {
    stage_write(&game, "a.lua", "timer.after(0.1, function() print('lua', time.frame) end)");
    stage_write(&game, "a.as",
                "void on_ready() { timer.after(0.1, function() { print('as', time.frame); }); }");
    start("[[nodes]]\nname = 'A'\nscript = ['a.lua', 'a.as']\n");
    rw_timer_def def = in_frames(6, "owned");
    def.owner = find("A");
    after(def);
    after(in_frames(6, "free"));
    def = in_frames(4, "menu");
    def.when_paused = true;
    after(def);
    stage_play(&game, 2);
    rw_engine_set_paused(game.engine, true);
    EXPECT_AFTER(10, "menu@4 ");
    rw_engine_set_paused(game.engine, false);
    stage_play(&game, 1);
    rw_node_set_active(world(), find("A"), false);
    EXPECT_AFTER(5, "free@16 ");
    rw_node_set_active(world(), find("A"), true);
    EXPECT_AFTER(5, "lua\t21\nas\t21\nowned@21 ");
}

Test(c_game, callbacks_end_with_their_owner_or_its_scene) {
    start("[[nodes]]\nname = 'A'\n[[nodes]]\nname = 'B'\n");
    rw_node owners[] = {find("A"), find("B"), rw_world_root(world()), {0}};
    char *words[] = {"a", "b", "root", "none"};
    for (int i = 0; i < 4; i++) {
        every((rw_timer_def){.callback = say, .user = words[i], .owner = owners[i]});
        subscribe((rw_subscription_def){"e", .user = words[i], .owner = owners[i]});
    }
    rw_node_destroy(world(), owners[0]);
    EXPECT_AFTER(1, "a@1 b@1 root@1 none@1 ");
    emit("e", 1);
    rw_engine_load_scene(game.engine, "next");
    EXPECT_AFTER(1, "b@2 root@2 none@2 b:e=1 root:e=1 none:e=1 ");
    emit("e", 2);
    EXPECT_AFTER(1, "none@3 none:e=2 ");
}

static void name_owner(rw_engine *engine, rw_node owner, void *user) {
    (void)engine, (void)user;
    rw_buffer_format(&game.output, "%s ",
                     rw_node_is_null(owner) ? "none" : rw_node_name(world(), owner));
}

Test(c_game, a_timer_is_told_its_owner) {
    start("[[nodes]]\nname = 'A'\n");
    after((rw_timer_def){.callback = name_owner, .owner = find("A")});
    after((rw_timer_def){.callback = name_owner});
    EXPECT_AFTER(1, "A none ");
}

Test(c_game, bad_arguments_are_refused) {
    start("[[nodes]]\nname = 'A'\n");
    rw_engine *engine = game.engine;
    rw_node dead = find("A");
    rw_node root = rw_world_root(world());
    rw_node_destroy(world(), dead);
    stage_play(&game, 1);
    cr_expect_eq(rw_timer_after(engine, &(rw_timer_def){NAN, .callback = say}, NULL), RW_INVALID);
    cr_expect_eq(rw_timer_every(engine, &(rw_timer_def){0}, NULL), RW_INVALID);
    cr_expect_eq(rw_timer_after(engine, &(rw_timer_def){1, say, .owner = dead}, NULL),
                 RW_DEAD_NODE);
    cr_expect_eq(rw_event_subscribe(engine, &(rw_subscription_def){.callback = hear}, NULL),
                 RW_INVALID);
    cr_expect_eq(rw_event_emit(engine, NULL, NULL), RW_INVALID);
    cr_expect_eq(rw_event_emit_to(engine, dead, "e", NULL), RW_DEAD_NODE);
    cr_expect_eq(rw_script_attach(engine, dead, "main.lua", NULL), RW_DEAD_NODE);
    cr_expect_eq(rw_script_attach(engine, root, "no.lua", NULL), RW_NOT_FOUND);
    cr_expect(strstr(rw_engine_last_error(engine), "no.lua"));
    cr_expect_eq(rw_script_call(engine, dead, "f", NULL, 0, NULL), RW_DEAD_NODE);
    cr_expect_eq(rw_script_call(engine, root, NULL, NULL, 0, NULL), RW_INVALID);
    cr_expect_eq(rw_engine_events(engine).count, 0);
}

static void start_with_echoes(void) {
    stage_write(&game, "a.lua",
                "events.on('ask', function(p) events.emit('lua', { n = p.n + 1 }) end)\n"
                "function on_event(name) if name == 'own' then print('own') end end");
    stage_write(&game, "b.as",
                "void on_event(string name, Value p) {\n"
                "  if (name == 'ask') events.emit('as', Value = {{'n', double(p['n']) + 2}}); }");
    start("[[nodes]]\nname = 'A'\nscript = 'a.lua'\n[[nodes]]\nname = 'B'\nscript = 'b.as'\n");
}

Test(c_game, events_cross_between_c_and_both_languages) {
    start_with_echoes();
    add_system((rw_system_def){"early", RW_PHASE_EVENTS, read_events, "early", .before = "lua"});
    emit("ask", 10);
    EXPECT_AFTER(3, "early:ask=10 early:lua=11 early:as=12 ");
    rw_event_emit_to(game.engine, find("B"), "own", NULL);
    rw_event_emit_to(game.engine, find("A"), "own", NULL);
    EXPECT_AFTER(2, "early:own!=-1 early:own!=-1 own\n");
}

Test(c_game, a_subscription_alone_gets_a_payload_from_lua) {
    stage_write(&game, "a.lua", "function on_update() events.emit('lua', { n = time.frame }) end");
    start("script = 'a.lua'");
    rw_subscription subscription = subscribe((rw_subscription_def){"lua", .user = "c"});
    EXPECT_AFTER(2, "c:lua=1 c:lua=2 ");
    rw_subscription_cancel(game.engine, subscription);
    EXPECT_AFTER(2, "");
}

Test(c_game, a_pause_neither_loses_nor_repeats_an_event) {
    start_with_echoes();
    add_system((rw_system_def){"game", RW_PHASE_EVENTS, read_events, .user = "game"});
    add_system((rw_system_def){"menu", RW_PHASE_EVENTS, read_events, "menu", .when_paused = true});
    subscribe((rw_subscription_def){"lua", .user = "sub"});
    emit("ask", 1);
    EXPECT_AFTER(1, "game:ask=1 menu:ask=1 ");
    rw_engine_set_paused(game.engine, true);
    emit("during", 0);
    EXPECT_AFTER(3, "menu:lua=2 menu:as=3 menu:during=0 ");
    rw_engine_set_paused(game.engine, false);
    EXPECT_AFTER(3, "sub:lua=2 game:lua=2 game:as=3 ");

    emit("dropped", 0);
    rw_engine_set_paused(game.engine, true);
    rw_engine_load_scene(game.engine, "next");
    EXPECT_AFTER(3, "menu:dropped=0 ");
}

static void swap_subscribers(rw_engine *engine, const rw_event *event, void *others) {
    const rw_subscription *all = others;
    hear(engine, event, "first");
    for (int i = 0; i < 3; i++)
        rw_subscription_cancel(engine, all[i]);
    subscribe((rw_subscription_def){"e", .user = "new"});
}

Test(c_game, subscribers_may_change_during_a_delivery) {
    start("");
    rw_subscription all[3];
    all[0] = subscribe((rw_subscription_def){"e", swap_subscribers, .user = all});
    all[1] = subscribe((rw_subscription_def){"e", .user = "second"});
    subscribe((rw_subscription_def){"e", .user = "third"});
    all[2] = subscribe((rw_subscription_def){"e", .user = "last"});
    for (int i = 0; i < 500; i++) {
        char name[32];
        snprintf(name, sizeof name, "brief %d", i);
        rw_subscription_cancel(game.engine, subscribe((rw_subscription_def){name, .user = "x"}));
    }
    emit("e", 1);
    emit("brief 499", 0);
    emit("e", 2);
    EXPECT_AFTER(1, "first:e=1 third:e=1 third:e=2 new:e=2 ");
}

static void read_touches(rw_engine *engine, double seconds, void *phase) {
    (void)seconds;
    static const char *const stages[] = {"enter", "stay", "exit"};
    rw_touches touches = rw_engine_touches(engine);
    for (const rw_touch *touch = touches.items; touch < touches.items + touches.count; touch++) {
        if (touch->stage != RW_TOUCH_STAY || rw_engine_time(engine)->frame == 2)
            rw_buffer_format(&game.output, "%s:%s-%s:%s ", (char *)phase,
                             rw_node_name(world(), touch->node),
                             rw_node_name(world(), touch->other), stages[touch->stage]);
    }
}

Test(c_game, nodes_without_scripts_have_touches_too) {
    stage_write(&game, "b.lua", "function on_trigger_enter(other) print(other:name()) end");
    start("[[nodes]]\nname = 'A'\ntrigger = true\ncollider = 'cuboid'\n"
          "[[nodes]]\nname = 'B'\nbody = 'dynamic'\ncollider = 'cuboid'\nscript = 'b.lua'\n");
    add_system((rw_system_def){"a", RW_PHASE_TOUCHES, read_touches, .user = "tick"});
    add_system((rw_system_def){"b", RW_PHASE_DESTROY, read_touches, .user = "end"});
    EXPECT_AFTER(1, "A\ntick:A-B:enter tick:B-A:enter ");
    EXPECT_AFTER(1, "tick:A-B:stay tick:B-A:stay ");
    rw_node_destroy(world(), find("A"));
    EXPECT_AFTER(2, "end:A-B:exit end:B-A:exit ");
}

static double call(const char *function, double number) {
    rw_value arguments[] = {rw_value_of_number(NULL, number), rw_value_of_text(NULL, "abc")};
    const rw_value *result;
    cr_assert_eq(rw_script_call(game.engine, find("A"), function, arguments, 2, &result), RW_OK);
    return rw_value_number(result, &number) ? number : -1;
}

Test(c_game, scripts_are_attached_and_called) {
    stage_write(&game, "a.lua",
                "defaults = { k = 1 }\nfunction on_ready() print('ready') end\n"
                "function f(n, s) return n * params.k + #s end\n"
                "function bad() error('no') end");
    stage_write(&game, "a.as",
                "int k = 1;\nvoid on_ready() {}\n"
                "int g(int n, string s) { return n * k - s.length(); }\nvoid nothing() {}");
    start("[[nodes]]\nname = 'A'\n");
    rw_value k = rw_value_of_number("k", 10);
    rw_value params = rw_value_of_members(NULL, &k, 1);
    cr_expect_null(rw_script_path(game.engine, find("A"), 0));
    cr_assert_eq(rw_script_attach(game.engine, find("A"), "a.as", &params), RW_OK);
    cr_assert_eq(rw_script_attach(game.engine, find("A"), "a.lua", &params), RW_OK);
    cr_expect_str_eq(rw_script_path(game.engine, find("A"), 1), "a.lua");
    cr_expect_null(rw_script_path(game.engine, find("A"), 2));
    cr_expect_eq(call("f", 2), 23);
    cr_expect_eq(call("g", 2), 17);
    cr_expect_eq(call("nothing", 2), -1);
    cr_expect_eq(rw_script_call(game.engine, find("A"), "h", NULL, 0, NULL), RW_NOT_FOUND);
    EXPECT_AFTER(1, "ready\n");
    cr_expect_eq(call("bad", 0), -1);
    cr_expect(strstr(rw_buffer_text(&game.output), "a.lua:4: error"));
    cr_expect_eq(rw_script_call(game.engine, find("A"), "f", NULL, 0, NULL), RW_INVALID);
}

static rw_status call_back(rw_call *own) {
    return rw_script_call(rw_call_engine(own), rw_world_root(world()), "on_update", NULL, 0, NULL);
}

static rw_status add_row(rw_engine *engine, void *state) {
    static const rw_operation row = {"call_back()", call_back, .doc = "Calls a script."};
    return rw_engine_add_operations(engine, "Test", &row, 1, state);
}

Test(c_game, an_operation_cannot_call_a_script) {
    static const rw_plugin plugin = {"test", .setup = add_row};
    static const rw_plugin *const plugins[] = {&plugin, NULL};
    game.options.game_plugins = plugins;
    stage_write(&game, "a.lua", "function on_update() call_back() end");
    stage_write(&game, "a.as", "void on_update() { call_back(); }");
    start("script = ['a.lua', 'a.as']");
    stage_play(&game, 1);
    const char *first = strstr(rw_buffer_text(&game.output), "no script can run within");
    cr_expect(first && strstr(first + 1, "no script can run within"));
}

static void call_emitter(rw_engine *engine, const rw_event *event, void *user) {
    (void)event, (void)user;
    rw_script_call(engine, rw_world_root(world()), "shout", NULL, 0, NULL);
}

Test(c_game, lua_keeps_a_payload_that_it_emits_ahead_of_its_delivery) {
    stage_write(&game, "a.lua", "function shout() events.emit('b', 7) end\nevents.on('b', print)");
    start("script = 'a.lua'");
    subscribe((rw_subscription_def){"a", .callback = call_emitter});
    emit("a", 0);
    EXPECT_AFTER(2, "7\n");
}

static void destroy_and_flush(rw_engine *engine, double seconds, void *name) {
    (void)engine, (void)seconds;
    rw_node_destroy(world(), find(name));
    rw_world_flush(world());
}

Test(c_game, a_flush_tells_physics_and_scripts_of_each_death) {
    stage_write(&game, "crate.lua", "function on_destroy() print(self:name()) end");
    start("[[nodes]]\nname = 'A'\nbody = 'dynamic'\ncollider = 'cuboid'\nscript = 'crate.lua'\n"
          "[[nodes]]\nname = 'B'\nbody = 'dynamic'\ncollider = 'cuboid'\nscript = 'crate.lua'\n");
    EXPECT_AFTER(2, "");
    destroy_and_flush(game.engine, 0, "A");
    cr_expect(rw_node_is_null(find("A")));
    EXPECT_AFTER(2, "A\n");
    add_system((rw_system_def){"reap", RW_PHASE_FIXED_UPDATE, destroy_and_flush, .user = "B"});
    EXPECT_AFTER(3, "B\n");
    cr_expect(rw_node_is_null(find("B")));
}

Test(c_game, a_search_for_one_node_leaves_a_list_of_tagged_ones_alone) {
    start("nodes = [{ name = 'A', tags = ['foe'] }, { name = 'B', tags = ['player'] }]");
    rw_nodes foes;
    cr_assert_eq(rw_world_find_tagged(world(), "foe", &foes), RW_OK);
    cr_expect_str_eq(rw_node_name(world(), find("player")), "B");
    cr_expect_str_eq(rw_node_name(world(), foes.items[0]), "A");
}

Test(c_game, a_value_that_is_badly_built_is_refused_and_harms_no_save) {
    stage_write(&game, "echo.lua", "function echo(value) print(value) end");
    start("nodes = [{ name = 'Echo', script = 'echo.lua' }]");
    rw_value members[] = {rw_value_of_number(NULL, 1), rw_value_of_number("a", 2)};
    rw_value table = rw_value_of_members(NULL, members, 2);
    cr_expect_eq(rw_script_call(game.engine, find("Echo"), "echo", &table, 1, NULL), RW_INVALID);
    cr_expect_eq(rw_event_emit(game.engine, "e", &table), RW_INVALID);
    cr_expect_eq(rw_save_write(game.engine, "slot", &table), RW_INVALID);
    cr_expect(strstr(rw_engine_last_error(game.engine), "has no key"));

    rw_value by_hand = {.kind = RW_VALUE_STRING, .key = "word", .text = "kept"};
    table = (rw_value){.kind = RW_VALUE_TABLE, .first = &by_hand};
    cr_assert_eq(rw_save_write(game.engine, "slot", &table), RW_OK);
    members[0] = members[1] = rw_value_of_number("a", 1);
    table = rw_value_of_members(NULL, members, 2);
    cr_expect_eq(rw_save_write(game.engine, "slot", &table), RW_INVALID);
    const rw_value *saved;
    cr_assert_eq(rw_save_read(game.engine, "slot", &saved), RW_OK);
    cr_expect_str_eq(rw_value_get(saved, "word")->text, "kept");

    cr_expect_eq(rw_script_call(game.engine, (rw_node){0}, "echo", NULL, 0, NULL), RW_DEAD_NODE);
    cr_expect(strstr(rw_engine_last_error(game.engine), "destroyed"));
    rw_value numbers[3];
    rw_value vector = rw_value_of_vec3(NULL, (rw_vec3){1, 2, 3}, numbers);
    cr_expect_eq(rw_script_call(game.engine, find("Echo"), "echo", &vector, 1, NULL), RW_OK);
    EXPECT_AFTER(0, "vec3(1, 2, 3)\n");
}

static rw_status echo(rw_call *call) {
    return rw_call_return(call, rw_call_argument(call, 0));
}

static rw_status give_nothing(rw_call *call) {
    (void)call;
    return RW_OK;
}

static rw_status add_forgetful_rows(rw_engine *engine, void *state) {
    static const rw_operation rows[] = {{"echo(x: number) -> number", echo, .doc = ""},
                                        {"word() -> string", give_nothing, .doc = ""},
                                        {"maybe() -> string?", give_nothing, .doc = ""},
                                        {"thing() -> Node", give_nothing, .doc = ""}};
    return rw_engine_add_operations(engine, "Test", rows, sizeof rows / sizeof *rows, state);
}

Test(c_game, an_operation_that_gives_no_result_is_an_error_of_the_call) {
    static const rw_plugin plugin = {"test", .setup = add_forgetful_rows};
    static const rw_plugin *const plugins[] = {&plugin, NULL};
    game.options.game_plugins = plugins;
    stage_write(&game, "a.lua", "print(echo(0.1), maybe()) echo(0.1) print(pcall(thing)) word()");
    stage_write(&game, "a.as", "void on_ready() { echo(0.1); word(); }");
    start("script = ['a.lua', 'a.as']");
    const char *output = rw_buffer_text(&game.output);
    const char *first = strstr(output, "has returned no string");
    cr_expect(strstr(output, "0.1\tnil\n") && strstr(output, "has returned no Node"), "%s", output);
    cr_expect(first && strstr(first + 1, "has returned no string"), "%s", output);
}

Test(c_game, a_refused_component_is_explained) {
    start("nodes = [{ name = 'A' }]");
    rw_component collider = rw_engine_builtin(game.engine, RW_BUILTIN_COLLIDER);
    rw_collider ball = {.kind = RW_COLLIDER_BALL, .radius = 1};
    cr_expect_eq(rw_node_set(world(), find("A"), collider, &ball), RW_INVALID);
    const char *error = rw_engine_last_error(game.engine);
    cr_expect(strstr(error, "collider.half_extents must be "), "%s", error);
}

static void shoot(rw_world *owner, const rw_batch *batch, void *shots) {
    (void)owner, (void)batch;
    rw_node *made = shots;
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(
            rw_engine_spawn(game.engine, &(rw_spawn_def){.prefab = i ? "flat" : "deep"}, &made[i]),
            RW_OK);
        cr_expect_eq(rw_body_set_velocity(game.engine, made[i], (rw_vec3){0, 1, 0}), RW_OK);
        cr_expect_eq(rw_body_apply_central_impulse(game.engine, made[i], (rw_vec3){8, 0, 0}),
                     RW_OK);
        cr_expect_eq(rw_body_apply_central_force(game.engine, made[i], (rw_vec3){NAN, 0, 0}),
                     RW_INVALID);
    }
}

Test(c_game, a_body_that_a_query_spawns_can_be_pushed) {
    stage_write(&game, "project.toml", "gravity = [0, -3, 0]");
    stage_write(&game, "prefabs/deep.toml", "nodes = [{ body = { mass = 2 }, collider = {} }]");
    stage_write(&game, "prefabs/flat.toml", "nodes = [{ body2d = { mass = 2 }, collider2d = {} }]");
    start("nodes = [{ color = '#ffffff' }]");
    cr_expect_eq(rw_engine_gravity(game.engine).y, -3);
    rw_query *query;
    rw_node shots[2];
    rw_term term = {.component = rw_engine_builtin(game.engine, RW_BUILTIN_COLOR)};
    cr_assert_eq(rw_query_create(world(), &term, 1, &query), RW_OK);
    rw_query_each(query, shoot, shots);
    for (int i = 0; i < 2; i++) {
        cr_expect_float_eq(rw_body_of(game.engine, shots[i])->velocity.x, 4, 1e-6);
        cr_expect_float_eq(rw_body_of(game.engine, shots[i])->velocity.y, 1, 1e-6);
    }
}

static void say_and_leave(rw_engine *engine, rw_node owner, void *word) {
    say(engine, owner, word);
    rw_node_set_active(world(), owner, false);
}

Test(c_game, a_short_timer_that_holds_itself_goes_on_with_a_whole_period) {
    start("nodes = [{ name = 'A' }]");
    rw_node owner = find("A");
    every((rw_timer_def){0.01, say_and_leave, "beat", .owner = owner});
    rw_engine_frame(game.engine, 0.1);
    rw_node_set_active(world(), owner, true);
    rw_engine_frame(game.engine, 0.009);
    EXPECT_AFTER(2, "beat@1 beat@3 ");
}

Test(c_game, a_long_frame_makes_up_for_its_last_second) {
    start("");
    every(in_frames(24, "beat"));
    rw_engine_frame(game.engine, 1e6 + 0.1);
    EXPECT_AFTER(18, "beat@1 beat@1 beat@1 beat@1 beat@19 ");
}
