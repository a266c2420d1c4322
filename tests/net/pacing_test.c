/* A client's messages leave at a pace that the server allows. */
#include "net/party.h"

PARTY_SUITE(net_pacing);

static void open_game(void) {
    write_file("main.lua",
               "local count = 0\n"
               "events.on('peer_left', function(e) print('left', e.reason, count) end)\n"
               "events.on('net.n', function(m)\n"
               "  count = count + 1\n"
               "  assert(m.data == count or m.data[1] == count)\n"
               "end)\n"
               "events.on('net.end', function() print('has', count) end)\n");
    write_file("scenes/main.toml", "script = 'main.lua'");
    host();
    join();
}

static int frames_until(const char *text) {
    int frames = 0;
    for (; !has_said(SERVER, text); frames++) {
        cr_assert_lt(frames, 1200, "%s", rw_buffer_text(&SERVER->output));
        step(1);
    }
    return frames;
}

Test(net_pacing, a_burst_of_small_messages_goes_at_once) {
    open_game();
    order(CLIENT(1), "for i = 1, 1500 do net.send('n', i) end net.send('end')");
    cr_expect_leq(frames_until("has\t1500"), 2);
}

Test(net_pacing, many_or_large_messages_all_arrive_in_order) {
    open_game();
    order(CLIENT(1), "for i = 1, 40000 do net.send('n', i) end\n"
                     "for i = 40001, 40080 do net.send('n', {i, ('x'):rep(16000)}) end\n"
                     "net.send('end')");
    cr_expect_gt(frames_until("has\t40080"), 300);
    cr_expect(!has_said(SERVER, "left"));
}

Test(net_pacing, nothing_is_piled_onto_a_stalled_link) {
    open_game();
    the_party.wires.backlog = 64 << 10;
    order(CLIENT(1), "net.send('n', 1) net.send('end')");
    step(30);
    cr_expect(!has_said(SERVER, "has"));
    the_party.wires.backlog = 0;
    frames_until("has\t1");
}

Test(net_pacing, a_full_outbox_is_an_error_of_the_sender) {
    open_game();
    order(CLIENT(1), "print(pcall(function()\n"
                     "  for i = 1, 600 do net.send('x', ('x'):rep(16000)) end end))");
    expect_said(CLIENT(1), "8 MiB of messages are waiting for the server already");
    step(60);
    cr_expect(!has_said(SERVER, "left"));
}
