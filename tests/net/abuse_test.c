/* Peers that break the rules. The rest play on. */
#include "modules/net/state.h"
#include "net/party.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

PARTY_SUITE(net_abuse);

#define BYTES(text) (text), sizeof(text) - 1

static void open_game(void) {
    write_file("scenes/main.toml",
               "script = 'main.lua'\n[[nodes]]\nname = 'Sign'\nnetworked.components = ['note']\n");
    write_file("components/note.toml", "sheet = { type = 'asset' }");
    write_file("main.lua", "events.on('peer_left', function(e) print('left', e.reason) end)");
    host();
    join();
}

static void send_raw(rw_transport *sender, const void *bytes, size_t size) {
    sender->send(sender, 0, RW_RELIABLE, bytes, size);
}

static void expect_the_game_to_go_on(void) {
    order(SERVER, "assert(#net.peers() == 1) scene.find('Sign'):translate(1, 0, 0)");
    step(20);
    cr_expect(is_converged(CLIENT(1)));
    cr_expect_eq(rw_engine_exit_status(SERVER->engine), 0);
}

static void expect_dropped(const machine *client, const char *reason) {
    step(2);
    expect_said(SERVER, reason);
    expect_said(client, "error: cut off from the server");
    rw_buffer_clear(&SERVER->output);
}

static int parting_of(rw_transport *stranger) {
    rw_arrival arrival;
    while (stranger->poll(stranger, 0, &arrival)) {
        if (arrival.kind == RW_ARRIVAL_CLOSED)
            return (int)arrival.parting;
    }
    return -1;
}

Test(net_abuse, another_version_or_another_game_is_told_so) {
    open_game();
    rw_transport *newer = wires_connect(&the_party.wires);
    send_raw(newer, BYTES("\x01\x7f and whatever a later version says"));
    write_file("../other/project.toml", "layers = ['Extra']");
    const machine *other = knock("../other");
    step(3);
    cr_expect_eq(parting_of(newer), RW_PARTING_VERSION);
    expect_said(other, "cannot join the server: its project has other components, layers");
    write_file("scenes/main.toml", "nodes = [{ name = 'Changed' }]");
    expect_said(join(), "error: the server has another version of scenes/main.toml");
    step(2);
    expect_the_game_to_go_on();
}

Test(net_abuse, a_stranger_must_say_hello_and_soon) {
    open_game();
    rw_transport *silent = wires_connect(&the_party.wires);
    rw_transport *forward = wires_connect(&the_party.wires);
    send_raw(forward, BYTES("\x03\x01\x01x\x00"));
    step(590);
    cr_expect_eq(parting_of(forward), RW_PARTING_MALFORMED);
    cr_expect_eq(parting_of(silent), -1);
    step(20);
    cr_expect_eq(parting_of(silent), RW_PARTING_LOST);
    expect_the_game_to_go_on();
}

Test(net_abuse, a_full_server_says_so) {
    write_file("scenes/main.toml", "");
    host();
    for (int i = 0; i < RW_MAX_CLIENTS; i++)
        cr_assert_eq(join()->admission, RW_ADMISSION_GRANTED);
    expect_said(join(), "it has no room for another player");
}

Test(net_abuse, a_malformed_packet_drops_its_sender) {
    static const struct {
        const char *bytes;
        size_t size;
    } packets[] = {
        {BYTES("")},
        {BYTES("\xFF\x01")},
        {BYTES("\x01\x01")},                              /* hello again */
        {BYTES("\x08\x01\x01\x00\x00\x00\x00")},          /* one of the server's kinds */
        {BYTES("\x03\x02\x01x\x00")},                     /* an epoch to come */
        {BYTES("\x03\x01\x01x\x00\x00")},                 /* a byte too many */
        {BYTES("\x03\x01\x00\x00")},                      /* no name */
        {BYTES("\x03\x01\x01x\x04\xFF\xFF\xFF\x7F")},     /* a string beyond the end */
        {BYTES("\x03\x01\x01x\x03\0\0\0\0\0\0\xF8\x7F")}, /* nan */
        {BYTES("\x03\x01\x01x\x07\x02\x01\x01\x01")},     /* a vec3 of one boolean */
        {BYTES("\x03\x01\x01x\x07\x00\xFF\xFF\x03")},     /* a huge list */
        {BYTES("\x02\x01\x7F\x01\x02\xFF\x7F\xFF")},      /* a key that there is not */
        {BYTES("\x02\x01\x7F\x21")},                      /* too many samples */
    };
    open_game();
    for (size_t i = 0; i < RW_COUNT(packets); i++) {
        const machine *client = join();
        send_raw(client->transport, packets[i].bytes, packets[i].size);
        expect_dropped(client, "left\tmalformed");
    }
    const machine *polite = join();
    send_raw(polite->transport, BYTES("\x03\x01\x01x\x00"));
    order(SERVER, "assert(#net.peers() == 2) net.kick(2)");
    expect_the_game_to_go_on();
}

Test(net_abuse, too_large_too_many_or_too_much_drops_the_sender) {
    static const char large[RW_MAX_CLIENT_PACKET + 1] = "\x03";
    open_game();
    machine *client = join();
    send_raw(client->transport, large, sizeof large);
    expect_dropped(client, "left\toversized");
    client = join();
    for (int i = 0; i < 1100; i++)
        send_raw(client->transport, BYTES("\x02\x00"));
    expect_dropped(client, "left\tflooding");
    client = join();
    char many[2 + 3 * 5000] = "\x03\x01";
    for (size_t at = 2; at < sizeof many; at += 3)
        memcpy(many + at, "\x01x", 3);
    for (int i = 0; i < 7; i++)
        send_raw(client->transport, many, sizeof many);
    expect_dropped(client, "left\tflooding");
    expect_the_game_to_go_on();
}

Test(net_abuse, a_steady_sender_within_the_limits_stays) {
    open_game();
    for (int frame = 0; frame < 600; frame++) {
        for (int i = 0; i < 7; i++)
            send_raw(CLIENT(1)->transport, BYTES("\x03\x01\x01x\x00"));
        step(1);
    }
    expect_the_game_to_go_on();
}

Test(net_abuse, a_client_that_falls_far_behind_is_dropped) {
    open_game();
    the_party.wires.backlog = (size_t)1 << 30;
    order(SERVER, "net.send('x')");
    expect_dropped(CLIENT(1), "left\tbehind");
}

typedef enum path_use {
    AS_SCENE,
    AS_PREFAB,
    AS_ASSET,
} path_use;

static void send_path(uint32_t link, path_use use, const char *path) {
    rw_net *net = rw_engine_plugin_state(SERVER->engine, &rw_net_plugin);
    rw_buffer *out = rw_net_begin(net, use == AS_SCENE ? RW_PACKET_SCENE : RW_PACKET_CHANGES);
    rw_put_count(out, net->epoch + (use == AS_SCENE));
    rw_put_count(out, 1000);
    if (use == AS_PREFAB) {
        rw_buffer_add(out, BYTES("\x00\x70wrongsum\x00"));
    } else if (use == AS_ASSET) {
        rw_buffer_add(out, BYTES("\x00\x00\x01\x04\x09"));
        rw_put_count(out, rw_component_find(net->world, "note"));
        rw_buffer_add(out, BYTES("\x01\x01"));
    }
    rw_put_text(out, path);
    rw_buffer_add(out, "\0\0\0\0", use == AS_ASSET ? 4 : 3);
    net->transport->send(net->transport, link, RW_RELIABLE, out->bytes, out->length);
    step(2);
}

Test(net_abuse, a_path_from_the_server_cannot_leave_the_project) {
    open_game();
    write_file("../secret.toml", "nodes = [{ name = 'Secret' }]");
    cr_assert_eq(symlink("../secret.toml", "link.toml"), 0);
    char absolute[RW_PATH_SIZE];
    snprintf(absolute, sizeof absolute, "%s/secret.toml", the_party.project.folder);
    const char *const paths[] = {"../secret.toml", "scenes\\..\\..\\secret.toml", absolute,
                                 "link.toml"};
    for (path_use use = AS_SCENE; use <= AS_ASSET; use++) {
        /* A link is for whoever loads an asset to refuse. */
        for (size_t i = 0; i < RW_COUNT(paths) - (use == AS_ASSET); i++) {
            const machine *client = join();
            send_path(the_party.wires.client_count - 1, use, paths[i]);
            expect_said(client, use == AS_ASSET ? "malformed packet" : "outside the project");
            cr_expect(rw_node_is_null(find(client, "Secret")));
            cr_expect_eq(rw_engine_exit_status(client->engine), 1);
        }
    }
    send_path(0, AS_ASSET, "inside.png");
    order(CLIENT(1), "assert(scene.find('Sign'):get('note').sheet == 'inside.png')");
}
