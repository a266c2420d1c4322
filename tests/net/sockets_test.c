/* Real sockets on loopback, on ports that the system picks. Nothing here asserts a time. */
#include "modules/net/sockets.h"
#include "net/party.h"
#include "support/doubles.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

PARTY_SUITE(net_sockets);

enum {
    CLIENT_COUNT = 8,
    EARLY_CLIENTS = 6,
    LOSS_PERCENT = 10,
    LARGE_DATAGRAM = 900,
    MOST_HELD = 4096,
    PATIENCE_SECONDS = 90,
};

static const double delay = 0.1; /* each way */

typedef struct datagram {
    double due;
    int socket;
    struct sockaddr_in to;
    size_t size;
    char bytes[1500];
} datagram;

/* Has one socket for each client, between that and the server. */
typedef struct relay {
    int sockets[CLIENT_COUNT];
    struct sockaddr_in server, clients[CLIENT_COUNT];
    int count;
    datagram held[MOST_HELD]; /* a ring, in the order in which they are due */
    size_t taken, passed, lost;
    int large_losses; /* that are still to come; while there are any, nothing else is lost */
    uint64_t seed;
    double deadline;
} relay;

static relay the_relay;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static uint16_t open_socket(int *made) {
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    *made = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    cr_assert(bind(*made, (struct sockaddr *)&address, size) == 0 &&
              getsockname(*made, (struct sockaddr *)&address, &size) == 0);
    return ntohs(address.sin_port);
}

static void take_datagrams(relay *self, int client) {
    while (self->taken - self->passed < MOST_HELD) {
        datagram *next = &self->held[self->taken % MOST_HELD];
        struct sockaddr_in from = {0};
        ssize_t size = recvfrom(self->sockets[client], next->bytes, sizeof next->bytes, 0,
                                (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (size < 0)
            return;
        bool is_from_server = from.sin_port == self->server.sin_port;
        if (!is_from_server)
            self->clients[client] = from;
        next->due = now() + delay;
        next->socket = self->sockets[client];
        next->to = is_from_server ? self->clients[client] : self->server;
        next->size = (size_t)size;
        bool is_lost = self->large_losses > 0 ? size > LARGE_DATAGRAM
                                              : test_random(&self->seed, 100) < LOSS_PERCENT;
        self->large_losses -= is_lost && self->large_losses > 0;
        self->lost += is_lost;
        self->taken += !is_lost;
    }
}

/* One frame of every machine, in about its own length of real time. */
static void play_frame(const char *awaited) {
    relay *self = &the_relay;
    bool is_late = now() >= self->deadline;
    for (int client = 1; is_late && client <= self->count; client++)
        cr_log_error("client %d: %s", client, rw_buffer_text(&CLIENT(client)->output));
    cr_assert(!is_late, "still waiting for %s:\n%s", awaited, rw_buffer_text(&SERVER->output));
    step(1);
    for (int client = 0; client < self->count; client++)
        take_datagrams(self, client);
    usleep(15000);
    for (; self->passed < self->taken && self->held[self->passed % MOST_HELD].due <= now();
         self->passed++) {
        const datagram *next = &self->held[self->passed % MOST_HELD];
        sendto(next->socket, next->bytes, next->size, 0, (const struct sockaddr *)&next->to,
               sizeof next->to);
    }
}

static void play_until_said(const machine *speaker, const char *text) {
    while (!has_said(speaker, text))
        play_frame(text);
}

static void listen_on_loopback(void) {
    machine *server = add_machine(".");
    server->transport = rw_sockets_listen(server->engine, "127.0.0.1", 0, "key");
    cr_assert(server->transport && rw_net_host(server->engine, server->transport) == RW_OK);
    server->has_started = rw_engine_start(server->engine) == RW_OK;
    cr_assert(server->has_started, "%s", rw_buffer_text(&server->output));
    the_relay.server = loopback(server->transport->port);
    the_relay.deadline = now() + PATIENCE_SECONDS;
}

static machine *connect_to(uint16_t port) {
    machine *client = add_machine(".");
    client->transport = rw_sockets_connect(client->engine, "127.0.0.1", port, "key");
    cr_assert(client->transport && rw_net_join(client->engine, client->transport) == RW_OK);
    return client;
}

static void connect_through_relay(void) {
    press(connect_to(open_socket(&the_relay.sockets[the_relay.count++])), "d", 1);
}

/* Each player's pawn walks until it has gone a metre. Meanwhile coins come and go, and drift. */
static void write_tournament(void) {
    write_file("components/tally.toml", "steps = { type = 'int' }");
    write_file("prefabs/pawn.toml",
               "[[nodes]]\nname = 'Pawn'\nnetworked.components = ['tally']\ntally = {}\n"
               "script = 'pawn.lua'\n[[nodes]]\nname = 'Hat'\nparent = 'Pawn'\n");
    write_file("prefabs/coin.toml", "nodes = [{ name = 'Coin', tags = ['coin'], networked = {} }]");
    write_file("pawn.lua", "function on_fixed_update(dt)\n"
                           "  if net.is_server() and self:input_down('d') and self.pos.x < 1 then\n"
                           "    self:translate(7 * dt, 0, 0)\n"
                           "    self:get('tally').steps = self:get('tally').steps + 1\n"
                           "    if self.pos.x >= 1 then events.emit('arrived') end\n"
                           "  end\n"
                           "end\n");
    write_file("main.lua",
               "if not net.is_server() then return end\n"
               "local arrived = 0\n"
               "local function seat(peer) net.spawn('Pawn', vec3(0, 0, peer), {owner = peer}) end\n"
               "function on_ready() for _, peer in ipairs(net.peers()) do seat(peer) end\n"
               "  scene.find('Doomed'):destroy() end\n"
               "events.on('peer_joined', function(joined) seat(joined.peer) end)\n"
               "events.on('arrived', function() arrived = arrived + 1\n"
               "  print(arrived .. ' in ' .. scene.current()) end)\n"
               "function on_update(dt)\n"
               "  if arrived == 8 then return end\n"
               "  local coins = find_tagged('coin')\n"
               "  for _, coin in ipairs(coins) do coin:translate(math.random() * dt, dt, 0) end\n"
               "  if time.frame % 4 == 0 then net.spawn('Coin', vec3(time.frame, 0, 0)) end\n"
               "  if #coins > 5 then coins[math.random(#coins)]:destroy() end\n"
               "  scene.find('Mill'):rotate(quat.from_euler(0, dt, 0))\n"
               "end\n");
    const char *nodes = "[[nodes]]\nname = 'Mill'\nnetworked = {}\n"
                        "[[nodes]]\nname = 'Doomed'\nnetworked = {}\n";
    char scene[256];
    snprintf(scene, sizeof scene, "script = 'main.lua'\n%s", nodes);
    write_file("scenes/main.toml", scene);
    snprintf(scene, sizeof scene, "script = 'main.lua'\n[[nodes]]\nname = 'Rock'\n%s", nodes);
    write_file("scenes/cave.toml", scene);
}

Test(net_sockets, eight_clients_converge_through_a_switch_despite_delay_and_loss) {
    write_tournament();
    listen_on_loopback();
    while (the_relay.count < EARLY_CLIENTS)
        connect_through_relay();
    play_until_said(SERVER, "6 in main");
    order(SERVER, "scene.load('cave')");
    while (the_relay.count < CLIENT_COUNT)
        connect_through_relay();
    play_until_said(SERVER, "8 in cave");
    for (int client = 1; client <= CLIENT_COUNT; client++) {
        while (!is_converged(CLIENT(client)))
            play_frame("the clients to converge");
    }
    for (int client = 1; client <= CLIENT_COUNT; client++) {
        cr_expect(is_converged(CLIENT(client)));
        cr_expect_str_empty(rw_buffer_text(&CLIENT(client)->output));
        cr_expect(rw_node_is_null(find(CLIENT(client), "Doomed")));
        cr_expect_geq(position_of(CLIENT(client), "Pawn/Hat").x, 1);
        close(the_relay.sockets[client - 1]);
    }
    cr_expect_gt(the_relay.lost, the_relay.taken / 20);
}

/* With each wait twice the last, the eleventh attempt would come after minutes. */
Test(net_sockets, a_message_that_is_lost_ten_times_in_a_row_arrives) {
    write_file("main.lua", "print('here') events.on('net.long', function(m) print(#m.data) end)");
    listen_on_loopback();
    connect_through_relay();
    play_until_said(CLIENT(1), "here");
    the_relay.large_losses = 10;
    order(SERVER, "net.send('long', string.rep('x', 1000))");
    play_until_said(CLIENT(1), "1000");
    cr_expect_eq(the_relay.large_losses, 0);
    close(the_relay.sockets[0]);
}

static void send_noise(uint16_t port) {
    int noisy;
    open_socket(&noisy);
    struct sockaddr_in server = loopback(port);
    for (int count = 0; count < 500; count++) {
        char bytes[256];
        size_t size = test_random(&the_relay.seed, sizeof bytes);
        for (size_t i = 0; i < size; i++)
            bytes[i] = (char)test_random(&the_relay.seed, 256);
        sendto(noisy, bytes, size, 0, (const struct sockaddr *)&server, sizeof server);
    }
    close(noisy);
}

Test(net_sockets, noise_and_an_oversized_packet_leave_the_others_playing) {
    static const char large[100000] = "\x03";
    write_file("main.lua", "print('here')\n"
                           "events.on('peer_left', function(e) print('left', e.reason) end)\n"
                           "events.on('net.echo', function(m) print('echo', #m.data)\n"
                           "  if net.is_server() then net.send('echo', m.data) end end)\n");
    listen_on_loopback();
    machine *good = connect_to(SERVER->transport->port);
    machine *bad = connect_to(SERVER->transport->port);
    play_until_said(good, "here");
    play_until_said(bad, "here");
    send_noise(SERVER->transport->port);
    cr_assert(bad->transport->send(bad->transport, 0, RW_RELIABLE, large, sizeof large));
    play_until_said(good, "left\toversized");
    play_until_said(bad, "cut off from the server: a packet was too large");
    order(good, "net.send('echo', string.rep('x', 16000))");
    play_until_said(good, "echo\t16000");
    while (good->transport->backlog(good->transport, 0) > 0)
        play_frame("the backlog to empty");
}
