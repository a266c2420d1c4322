/* What peers do while the game is paused, or while its time stands still. */
#include "net/party.h"

PARTY_SUITE(net_holds);

static void open_lobby(void) {
    write_file("scenes/main.toml", "script = 'main.lua'");
    write_file("hero.toml",
               "nodes = [{ name = 'Hero', tags = ['hero'], networked = {}, script = 'hero.lua' }]");
    write_file("hero.lua", "function on_fixed_update()\n"
                           "  if self:input_pressed('a') then print('pressed') end\n"
                           "  if self:input_released('a') then print('released') end\n"
                           "end");
    write_file("main.lua",
               "if not net.is_server() then return end\n"
               "local heroes = {}\n"
               "events.on('peer_joined', function(e) print('joined', e.peer)\n"
               "  heroes[e.peer] = net.spawn('hero.toml', nil, { owner = e.peer }) end)\n"
               "events.on('peer_left', function(e) print('left', e.peer, e.reason)\n"
               "  heroes[e.peer]:destroy() end)\n"
               "events.on('net.say', function(m) print(m.from, m.data) end)\n"
               "events.on('net.bulk', function() end)\n");
    the_party.wires.delay = 3;
    host();
    join();
    step(20);
    rw_buffer_clear(&SERVER->output);
}

Test(net_holds, a_lobby_hears_of_a_pause_when_it_ends) {
    open_lobby();
    order(SERVER, "scene.paused = true");
    join();
    step(10);
    order(CLIENT(2), "net.send('say', 'hello')");
    step(10);
    order(SERVER, "net.kick(1)");
    step(10);
    cr_expect(!has_said(SERVER, "joined") && !has_said(SERVER, "hello"));
    order(SERVER, "scene.paused = false");
    expect_said(SERVER, "joined\t2\n2\thello\nleft\t1\tkicked\n");
    step(20);
    order(CLIENT(2), "assert(#find_tagged('hero') == 1 and scene.find('Hero'):is_mine())");
}

/* At a lawful pace, but 3,200 messages of over 64 values are more than a pause holds. */
static void send_bulk(void) {
    order(CLIENT(1),
          "local n = scene.spawn{} n.when_paused = true n:set_component('script', 'bulk.lua')");
    step(800);
}

Test(net_holds, a_peer_that_fills_the_hold_is_dropped) {
    write_file("bulk.lua", "local data = {} for i = 1, 64 do data[i] = i end\n"
                           "function on_update() for _ = 1, 4 do net.send('bulk', data) end end");
    open_lobby();
    order(SERVER, "scene.paused, scene.root().when_paused = true, true");
    send_bulk();
    order(SERVER, "assert(#net.peers() == 1); scene.root().when_paused = false");
    step(800);
    order(SERVER, "assert(#net.peers() == 0); scene.paused = false");
    expect_said(SERVER, "left\t1\tflooding\n");
}

static void tap(void) {
    press(CLIENT(1), "a", 1);
    step(1);
    press(CLIENT(1), "a", 0);
    step(1);
}

static void expect_no_tap_and_then_one(void) {
    step(30);
    cr_expect(!has_said(SERVER, "pressed") && !has_said(SERVER, "released"), "%s",
              rw_buffer_text(&SERVER->output));
    rw_buffer_clear(&SERVER->output);
    tap();
    step(30);
    cr_expect_str_eq(rw_buffer_text(&SERVER->output), "pressed\nreleased\n");
}

Test(net_holds, a_tap_that_is_on_its_way_when_a_pause_ends_does_not_fire) {
    open_lobby();
    order(SERVER, "scene.paused = true");
    step(20);
    tap();
    order(SERVER, "scene.paused = false");
    expect_no_tap_and_then_one();
}

Test(net_holds, a_tap_while_the_servers_time_stands_still_does_not_fire) {
    open_lobby();
    order(SERVER, "time.scale = 0");
    tap();
    step(20);
    order(SERVER, "time.scale = 1");
    expect_no_tap_and_then_one();
}

Test(net_holds, a_slow_server_sees_a_tap_once) {
    open_lobby();
    order(SERVER, "time.scale = 0.02");
    step(10);
    tap();
    step(300);
    cr_expect(has_said(SERVER, "done 1.\npressed\nreleased\n"), "%s",
              rw_buffer_text(&SERVER->output));
    cr_expect(!has_said(SERVER, "released\npressed"));
}
