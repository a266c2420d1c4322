/* Messages, input and prediction. */
#include "net/party.h"

#include <math.h>
#include <stdio.h>

PARTY_SUITE(net_players);

static void open_chat(void) {
    write_file("scenes/main.toml", "script = 'main.lua'\nnodes = [{ name = 'Stone' }]");
    write_file("main.lua",
               "events.on('peer_joined', function(e) print('joined ' .. e.peer)\n"
               "  if net.is_server() then net.send('chat', 'welcome', e.peer) end end)\n"
               "events.on('peer_left', function(e) print('left', e.peer, e.reason) end)\n"
               "events.on('net.chat', function(m) print(m.from .. ': ' .. m.data) end)\n"
               "events.on('net.keep', function(m) game.state.kept = m.data end)\n");
    the_party.wires.delay = 3;
    host();
    join();
    join();
    step(10);
}

Test(net_players, messages_go_both_ways_in_order) {
    open_chat();
    the_party.wires.loss_percent = 30;
    order(CLIENT(2), "net.send('chat', 'a') net.send('chat', 'b', 0)");
    order(SERVER, "net.send('chat', 'all') net.send('chat', 'two', 2) net.send('chat', 'me', 0)"
                  "net.send('chat', 'nobody', 9)");
    step(30);
    expect_said(SERVER, "0: me\n");
    expect_said(SERVER, "2: a\n2: b\n");
    expect_said(CLIENT(1), "0: welcome\njoined 2\n0: all\n");
    expect_said(CLIENT(2), "0: all\n0: two\n");
    cr_expect(!has_said(SERVER, "all") && !has_said(CLIENT(1), "two"));
}

Test(net_players, a_message_keeps_its_types_and_its_nodes) {
    open_chat();
    order(CLIENT(1), "net.send('keep', { at = vec3(1, 2, 3), turn = quat(), [7] = 'a\\0b',"
                     "  [true] = -0.25, list = {1, {false}}, stone = scene.find('Stone'),"
                     "  private = scene.spawn{} })");
    step(5);
    order(SERVER, "local kept = game.state.kept assert(kept.at == vec3(1, 2, 3))"
                  "assert(kept.turn == quat() and kept[7] == 'a\\0b' and kept[true] == -0.25)"
                  "assert(kept.list[2][1] == false and kept.private == nil)"
                  "assert(kept.stone == scene.find('Stone'))");
}

Test(net_players, a_message_beyond_the_limits_is_the_scripts_error) {
    open_chat();
    order(CLIENT(1),
          "local function refused(text, ...) local ok, fault = pcall(net.send, ...)"
          "  assert(not ok and fault:find(text, 1, true), fault) end "
          "local deep, wide = {}, {} for _ = 1, 16 do deep = { deep } end "
          "for i = 1, 4096 do wide[i] = true end "
          "refused('16 KiB', 'keep', string.rep('x', 16384))"
          "refused('16 deep', 'keep', deep) refused('4,096', 'keep', wide)"
          "refused('nan', 'keep', 0 / 0) refused('64 bytes', '')"
          "refused('only send to the server', 'keep', 1, 2) refused('0 to 32', 'a', 1, -1)"
          "wide[4096] = nil net.send('keep', wide) net.send('keep', deep[1])"
          "net.send(string.rep('n', 64), string.rep('x', 16381))");
    step(10);
    order(SERVER, "assert(#net.peers() == 2 and game.state.kept)");
}

Test(net_players, messages_of_an_earlier_scene_are_dropped) {
    open_chat();
    order(CLIENT(1), "net.send('chat', 'stale')");
    order(SERVER, "net.send('chat', 'last words') scene.load('main')");
    step(10);
    order(CLIENT(1), "net.send('chat', 'fresh')");
    step(10);
    expect_said(SERVER, "1: fresh");
    expect_said(CLIENT(1), "0: last words");
    cr_expect(!has_said(SERVER, "stale"));
}

Test(net_players, everyone_learns_who_leaves_and_a_number_is_given_again) {
    open_chat();
    rw_net_leave(CLIENT(1)->engine, 0);
    step(10);
    expect_said(SERVER, "left\t1\tquit");
    expect_said(CLIENT(2), "left\t1\tquit");
    order(join(), "assert(net.peer() == 1 and table.concat(net.peers(), ' ') == '1 2')");
    order(SERVER, "net.send('chat', 'be gone', 2) net.kick(2)");
    step(10);
    expect_said(CLIENT(2), "0: be gone");
    expect_said(CLIENT(2), "error: cut off from the server: its game has sent this player away");
    expect_said(CLIENT(3), "left\t2\tkicked");
    rw_net_leave(SERVER->engine, 0);
    step(10);
    expect_said(CLIENT(3), "left\t0\tquit");
    cr_expect(!rw_engine_frame(CLIENT(3)->engine, 0));
    cr_expect_eq(rw_engine_exit_status(CLIENT(3)->engine), 0);
}

static void open_field(const char *body, const char *collider, const char *more_nodes) {
    char scene[2048];
    int length = snprintf(scene, sizeof scene,
                          "[[nodes]]\nposition = [0, -0.5, 0]\n%s.half_extents = [90, 0.5%s]\n%s",
                          collider, collider[8] ? "" : ", 90", more_nodes);
    for (int owner = 0; owner < 3; owner++)
        length += snprintf(scene + length, sizeof scene - (size_t)length,
                           "[[nodes]]\nname = 'Hero%d'\nposition = [%d, 1.008, 0]\n"
                           "%s = 'character'\n%s = 'capsule'\nscript = 'hero.lua'\n"
                           "networked = { predicted = true, owner = %d }\n",
                           owner, owner == 1 ? 0 : -20 - 20 * owner, body, collider, owner);
    write_file("scenes/main.toml", scene);
    write_file("project.toml", "input.actions.Jump = ['space']");
    write_file(
        "hero.lua",
        "local state = self.state\n"
        "state.ticks, state.jumps, state.seen, state.touches = 0, 0, 0, 0\n"
        "function on_update() if self:input_pressed('Jump') then state.seen = state.seen + 1 end "
        "end\n"
        "function on_fixed_update()\n"
        "  local body, jumps = self:get('body') or self:get('body2d'), self:input_pressed('Jump')\n"
        "  local rise = jumps and body.grounded and 5 or body.velocity.y\n"
        "  local make = self:has_component('body') and vec3 or vec2\n"
        "  body.velocity = make(6 * self:input_axis('a', 'd'), rise, 0)\n"
        "  state.ticks, state.jumps = state.ticks + 1, state.jumps + (jumps and 1 or 0)\n"
        "  state.first = state.first or time.frame\n"
        "end\n"
        "function on_trigger_enter() state.touches = state.touches + 1 end\n");
    the_party.wires.delay = 6;
    host();
    join();
    join();
    step(60);
}

Test(net_players, input_drives_the_owned_node_and_no_other) {
    open_field("body", "collider", "");
    press(CLIENT(1), "d", 1);
    step(30);
    press(CLIENT(1), "d", 0);
    press(SERVER, "a", 0.5);
    step(20);
    press(SERVER, "a", 0);
    step(60);
    for (int i = 0; i < 3; i++) {
        cr_expect_float_eq(position_of(CLIENT(i), "Hero0").x, -21, 1e-6);
        cr_expect_float_eq(position_of(CLIENT(i), "Hero1").x, 3, 1e-6);
        cr_expect_float_eq(position_of(CLIENT(i), "Hero2").x, -60, 1e-6);
    }
    order(CLIENT(2), "net.set_aim(1, 2, 3) assert(scene.find('Hero1'):input_aim() == vec3(0))");
    order(SERVER, "scene.find('Hero2'):get('networked').owner = 1 "
                  "scene.find('Hero1'):get('networked').owner = 2");
    step(20);
    press(CLIENT(2), "d", 1);
    step(10);
    press(CLIENT(2), "d", 0);
    step(60);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, 4, 1e-6);
    order(SERVER, "assert(scene.find('Hero1'):input_aim() == vec3(1, 2, 3))");
}

Test(net_players, every_tap_arrives_once_despite_loss_and_reordering) {
    open_field("body", "collider", "");
    the_party.wires.loss_percent = 20;
    the_party.wires.jitter = 3;
    for (int tap = 0; tap < 40; tap++) {
        press(CLIENT(1), "space", 1);
        press(CLIENT(1), "space", 0);
        step(7);
    }
    step(30);
    order(SERVER, "local state = scene.find('Hero1').state assert(state.jumps == 40, state.jumps)"
                  "assert(state.seen == 40, state.seen)");
}

Test(net_players, a_silent_client_lets_go_of_its_keys) {
    open_field("body", "collider", "");
    press(CLIENT(1), "d", 1);
    step(30);
    the_party.wires.loss_percent = 100;
    step(40);
    double stopped = position_of(SERVER, "Hero1").x;
    step(30);
    cr_expect_eq(position_of(SERVER, "Hero1").x, stopped);
}

static void expect_faultless_prediction(void) {
    double corrections = counter_of(CLIENT(1), "net_corrections");
    press(CLIENT(1), "d", 1);
    step(1);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, 0.1, 1e-6);
    cr_expect_float_eq(position_of(SERVER, "Hero1").x, 0, 1e-6);
    press(CLIENT(1), "space", 1);
    step(20);
    cr_expect_gt(position_of(CLIENT(1), "Hero1").y, 2);
    step(100);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, 7, 0.02);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, position_of(SERVER, "Hero1").x, 1e-3);
    cr_expect_eq(counter_of(CLIENT(1), "net_corrections"), corrections);
}

Test(net_players, a_predicted_character_answers_at_once_and_needs_no_correction) {
    open_field("body", "collider",
               "[[nodes]]\nposition = [8, 0, 0]\ncollider.half_extents = [0.5, 9, 9]\n");
    expect_faultless_prediction();
}

Test(net_players, so_does_a_flat_one) {
    open_field("body2d", "collider2d",
               "[[nodes]]\nposition = [8, 0, 0]\ncollider2d.half_extents = [0.5, 9]\n");
    expect_faultless_prediction();
}

/* The server puts it back before a trigger that it has passed, so each replay crosses that. */
Test(net_players, a_replay_sweeps_and_runs_no_script_and_fires_no_event) {
    open_field("body", "collider",
               "[[nodes]]\nposition = [3, 1, 0]\ncollider.half_extents = [0.01, 1, 1]\n"
               "trigger = true\n"
               "[[nodes]]\nposition = [4.5, 0, 0]\ncollider.half_extents = [0.1, 9, 9]\n");
    the_party.wires.delay = 15;
    step(90);
    press(CLIENT(1), "d", 1);
    step(90);
    double corrections = counter_of(CLIENT(1), "net_corrections");
    order(SERVER, "scene.find('Hero1').pos = vec3(2, 1.008, 0)");
    for (int frame = 0; frame < 60; frame++) {
        step(1);
        cr_assert_float_eq(position_of(CLIENT(1), "Hero1").x, 3.9, 0.02);
    }
    cr_expect_eq(counter_of(CLIENT(1), "net_corrections"), corrections);
    order(SERVER, "assert(scene.find('Hero1').state.touches == 2)");
    order(CLIENT(1), "local state = scene.find('Hero1').state assert(state.touches == 1)"
                     "assert(state.ticks == time.frame - state.first)");
}

Test(net_players, a_wrong_prediction_is_corrected) {
    open_field("body", "collider", "");
    order(SERVER, "local wall = scene.spawn{} wall.pos = vec3(3, 1, 0) wall:add('collider')");
    press(CLIENT(1), "d", 1);
    step(60);
    press(CLIENT(1), "d", 0);
    step(30);
    cr_expect_gt(counter_of(CLIENT(1), "net_corrections"), 0);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, 2, 0.02);
    order(SERVER, "local hero = scene.find('Hero1') hero:set_rotation_degrees(0, 90, 0)"
                  "hero:get('body').velocity = vec3(0, 9, 0)");
    step(20);
    double lead = position_of(CLIENT(1), "Hero1").y;
    step(6);
    cr_expect_float_eq(position_of(SERVER, "Hero1").y, lead, 0.2);
    order(CLIENT(1), "assert(distance(scene.find('Hero1'):forward(), vec3(-1, 0, 0)) < 1e-4)");
    order(SERVER, "scene.find('Hero1'):teleport(-5, 1.008, 0)");
    step(20);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, -5, 1e-3);
}

Test(net_players, a_predicted_character_rides_a_platform_where_it_is_seen) {
    write_file("raft.lua", "function on_fixed_update(dt) self:translate(0, 0, 3 * dt) end");
    open_field("body", "collider",
               "[[nodes]]\nname = 'Raft'\nposition = [0, 5, 0]\nbody = 'kinematic'\n"
               "collider.half_extents = [1, 0.5, 1]\nscript = 'raft.lua'\nnetworked = {}\n");
    order(SERVER, "scene.find('Hero1'):teleport(scene.find('Raft').pos + vec3(0, 1.51, 0))");
    step(60);
    double offset = position_of(SERVER, "Hero1").z - position_of(SERVER, "Raft").z;
    for (int frame = 0; frame < 60; frame++) {
        step(1);
        cr_assert_float_eq(position_of(CLIENT(1), "Hero1").z - position_of(CLIENT(1), "Raft").z,
                           offset, 0.01);
    }
}

Test(net_players, a_game_alone_is_its_own_server) {
    write_file("prefabs/coin.toml", "nodes = [{ name = 'Coin' }]");
    write_file("main.lua", "events.on('net.hi', function(m) print('heard', m.from, m.data) end)");
    machine *alone = add_machine(".");
    alone->has_started = rw_engine_start(alone->engine) == RW_OK;
    press(alone, "d", 1);
    order(alone,
          "assert(net.is_server() and net.peer() == 0 and #net.peers() == 0)"
          "local mine, theirs = net.spawn('Coin', {1, 2, 3}), net.spawn('Coin', nil, {owner = 1})"
          "assert(mine:input_down('d') and not theirs:input_down('d') and not net.port())"
          "assert(mine.pos.z == 3 and theirs:owner() == 1)"
          "net.send('hi', 'all') net.send('hi', 'self', 0) net.kick(1)");
    expect_said(alone, "heard\t0\tself");
    cr_expect(!has_said(alone, "all"));
}

Test(net_players, a_character_that_is_taken_away_goes_back_to_where_the_server_has_it) {
    open_field("body", "collider", "");
    press(CLIENT(1), "d", 1);
    order(SERVER, "scene.find('Hero1'):get('networked').owner = 0");
    step(4);
    cr_expect_gt(position_of(CLIENT(1), "Hero1").x, 0.4);
    step(30);
    cr_expect_float_eq(position_of(CLIENT(1), "Hero1").x, position_of(SERVER, "Hero1").x, 1e-9);
}

Test(net_players, a_burst_of_input_makes_nobody_faster_and_leaves_no_lag) {
    open_field("body", "collider", "");
    press(CLIENT(1), "d", 1);
    for (int frame = 0; frame < 30; frame++) {
        double before = position_of(SERVER, "Hero1").x;
        rw_engine_frame(CLIENT(1)->engine, 1.0 / 60);
        step(1);
        cr_assert_leq(position_of(SERVER, "Hero1").x - before, 0.1 + 1e-9);
    }
    step(90);
    press(CLIENT(1), "d", 0);
    step(the_party.wires.delay + 5);
    double stopped = position_of(SERVER, "Hero1").x;
    step(30);
    cr_expect_gt(stopped, 10);
    cr_expect_eq(position_of(SERVER, "Hero1").x, stopped);
}

Test(net_players, angelscript_has_the_same_functions) {
    write_file("prefabs/coin.toml", "nodes = [{ name = 'Coin' }]");
    write_file("scenes/main.toml",
               "nodes = [{ name = 'Pawn', script = 'pawn.as', networked = { owner = 1 } }]");
    write_file("pawn.as", "void on_fixed_update(float dt) {\n"
                          "  if (net.is_server() && self.input_pressed(\"d\"))\n"
                          "    net.spawn(\"Coin\");\n"
                          "}\n");
    host();
    press(join(), "d", 1);
    step(5);
    converge();
    cr_expect(!rw_node_is_null(find(CLIENT(1), "Coin")));
}
