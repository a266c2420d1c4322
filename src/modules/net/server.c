/* Admits clients, holds them to the limits, and takes in what they send. */
#include "modules/net/server.h"

#include "rowan/extend/engine.h"

#include <math.h>

enum {
    /* What a client may send in a second, beside messages. It may save up for two. */
    PACKETS_A_SECOND = 500,
    SECONDS_SAVED = 2,

    SECONDS_FOR_HELLO = 10,
    MOST_ARRIVALS_IN_A_FRAME = 16384,
    LARGEST_BACKLOG = 2 * RW_MAX_SERVER_PACKET,
    /* Past this, motion would only crowd out what must arrive. */
    BUSY_BACKLOG = 256 << 10,
};

static uint32_t link_of(const rw_net *net, const rw_peer *peer) {
    return (uint32_t)(peer - net->server->peers);
}

static bool is_client(const rw_peer *peer) {
    return peer->stage >= RW_PEER_WELCOME;
}

rw_peer *rw_server_peer(const rw_net *net, uint32_t number) {
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer) && peer->number == number)
            return peer;
    }
    return NULL;
}

void rw_peer_dismiss(rw_peer *peer, rw_parting parting) {
    peer->must_leave = true;
    peer->parting = parting;
}

static void send_bytes(rw_net *net, rw_peer *peer, rw_delivery delivery, const void *bytes,
                       size_t size) {
    rw_transport *transport = net->transport;
    uint32_t link = link_of(net, peer);
    size_t backlog = transport->backlog(transport, link);
    if (delivery == RW_UNRELIABLE) {
        if (backlog <= BUSY_BACKLOG)
            transport->send(transport, link, delivery, bytes, size);
    } else if (size > RW_MAX_SERVER_PACKET) {
        rw_peer_dismiss(peer, RW_PARTING_OVERSIZED);
    } else if (backlog > LARGEST_BACKLOG ||
               !transport->send(transport, link, delivery, bytes, size)) {
        rw_peer_dismiss(peer, RW_PARTING_BEHIND);
    }
}

static void send_to(rw_net *net, rw_peer *peer, const rw_buffer *packet) {
    if (rw_net_check(net, !packet->failed))
        send_bytes(net, peer, RW_RELIABLE, packet->bytes, packet->length);
}

static void send_to_players(rw_net *net, uint32_t recipient, rw_delivery delivery,
                            const void *bytes, size_t size) {
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (peer->stage == RW_PEER_PLAYING &&
            (recipient == RW_EVERY_CLIENT || recipient == peer->number))
            send_bytes(net, peer, delivery, bytes, size);
    }
}

void rw_server_send(rw_net *net, uint32_t recipient, rw_delivery delivery,
                    const rw_buffer *packet) {
    if (rw_net_check(net, !packet->failed))
        send_to_players(net, recipient, delivery, packet->bytes, packet->length);
}

/* Who is there does not depend on the scene. */
static void tell_every_client(rw_net *net, const rw_buffer *packet) {
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer))
            send_to(net, peer, packet);
    }
}

bool rw_server_post(rw_net *net, uint32_t recipient, const rw_buffer *packet) {
    rw_server *server = net->server;
    rw_buffer_add(&server->letter_bytes, packet->bytes, packet->length);
    return rw_net_check(net, !packet->failed && !server->letter_bytes.failed &&
                                 rw_array_push(net->allocator, &server->letters,
                                               (rw_letter){recipient, packet->length}));
}

static void send_letters(rw_net *net) {
    rw_server *server = net->server;
    const char *bytes = server->letter_bytes.bytes;
    for (uint32_t i = 0; i < server->letters.count; i++) {
        rw_letter letter = server->letters.items[i];
        send_to_players(net, letter.recipient, RW_RELIABLE, bytes, letter.size);
        bytes += letter.size;
    }
    server->letters.count = 0;
    rw_buffer_clear(&server->letter_bytes);
}

static void forget(rw_net *net, rw_peer *peer, rw_parting parting) {
    bool was_client = is_client(peer);
    peer->stage = RW_PEER_NONE;
    rw_playback_free(&peer->input, net->allocator);
    if (!was_client)
        return;
    rw_net_note_leave(net, peer->number, parting);
    rw_buffer *out = rw_net_begin(net, RW_PACKET_LEFT);
    rw_put_count(out, peer->number);
    rw_put_count(out, parting);
    tell_every_client(net, out);
}

static void drop(rw_net *net, rw_peer *peer, rw_parting parting) {
    net->transport->close(net->transport, link_of(net, peer), parting);
    forget(net, peer, parting);
}

/* The lowest, so that a scene can name the owners of its nodes. 0 if none is free. */
static uint32_t free_number(const rw_net *net) {
    for (uint32_t number = 1; number <= RW_MAX_CLIENTS; number++) {
        if (!rw_net_has_client(net, number))
            return number;
    }
    return 0;
}

static void welcome(rw_net *net, rw_peer *peer) {
    peer->number = free_number(net);
    rw_put_count(rw_net_begin(net, RW_PACKET_JOINED), peer->number);
    tell_every_client(net, &net->packet);
    peer->stage = RW_PEER_WELCOME;
    rw_net_note_join(net, peer->number);
    rw_buffer *out = rw_net_begin(net, RW_PACKET_WELCOME);
    rw_put_count(out, peer->number);
    rw_put_count(out, net->clients);
    send_to(net, peer, out);
}

static void hear_hello(rw_net *net, rw_peer *peer, rw_wire *wire) {
    if (rw_get_byte(wire) != RW_PROTOCOL_VERSION && !wire->failed) {
        drop(net, peer, RW_PARTING_VERSION);
        return;
    }
    uint64_t fingerprint = rw_get_word(wire);
    if (!rw_wire_end(wire))
        return;
    if (fingerprint != rw_net_fingerprint(net))
        drop(net, peer, RW_PARTING_OTHER_GAME);
    else if (!free_number(net) || net->held_bytes_in_all > RW_MAX_HELD_BYTES_IN_ALL ||
             !rw_playback_init(&peer->input, net->engine))
        drop(net, peer, RW_PARTING_FULL);
    else
        welcome(net, peer);
}

static void hear_client(rw_net *net, rw_peer *peer, rw_packet_kind kind, rw_wire *wire) {
    rw_wire_expect(wire, kind == RW_PACKET_INPUT || kind == RW_PACKET_MESSAGE);
    bool is_stale = rw_get_count(wire, net->epoch) < net->epoch;
    if (is_stale)
        return;
    if (kind == RW_PACKET_INPUT)
        rw_playback_receive(&peer->input, wire);
    else
        peer->bytes_allowed -=
            (double)RW_MESSAGE_COST * rw_net_receive_messages(net, peer->number, wire);
    rw_wire_end(wire);
}

static void hear(rw_net *net, rw_peer *peer, const rw_arrival *arrival) {
    rw_wire wire = {.at = arrival->bytes, .left = arrival->size};
    rw_packet_kind kind = rw_get_byte(&wire);
    peer->packets_allowed -= kind != RW_PACKET_MESSAGE;
    peer->bytes_allowed -= (double)arrival->size;
    if (arrival->size > RW_MAX_CLIENT_PACKET) {
        drop(net, peer, RW_PARTING_OVERSIZED);
        return;
    }
    if (peer->packets_allowed < 0 || peer->bytes_allowed < 0) {
        drop(net, peer, RW_PARTING_FLOODING);
        return;
    }
    rw_arena_reset(&net->scratch);
    if (is_client(peer))
        hear_client(net, peer, kind, &wire);
    else if (rw_wire_expect(&wire, kind == RW_PACKET_HELLO))
        hear_hello(net, peer, &wire);
    if (wire.failed)
        drop(net, peer, RW_PARTING_MALFORMED);
}

static void take(rw_net *net, const rw_arrival *arrival) {
    rw_peer *peer = &net->server->peers[arrival->link];
    if (arrival->kind == RW_ARRIVAL_OPENED) {
        forget(net, peer, RW_PARTING_LOST);
        *peer = (rw_peer){.stage = RW_PEER_STRANGER,
                          .opened_at = net->server->polled_at,
                          .packets_allowed = PACKETS_A_SECOND * SECONDS_SAVED,
                          .bytes_allowed = RW_CLIENT_COST_A_SECOND * SECONDS_SAVED};
    } else if (arrival->kind == RW_ARRIVAL_CLOSED) {
        forget(net, peer, arrival->parting == RW_PARTING_QUIT ? RW_PARTING_QUIT : RW_PARTING_LOST);
    } else if (peer->stage != RW_PEER_NONE) {
        hear(net, peer, arrival);
    }
}

/* What has piled up during a long frame of the server's own is no flood. */
static double refill(double allowed, double rate, double seconds) {
    return fmin(allowed, rate * SECONDS_SAVED) + rate * seconds;
}

static void pass_time(rw_net *net) {
    rw_server *server = net->server;
    double now = rw_engine_clock(net->engine);
    for (rw_peer *peer = server->peers; peer < server->peers + RW_MAX_LINKS; peer++) {
        double seconds = now - server->polled_at;
        peer->packets_allowed = refill(peer->packets_allowed, PACKETS_A_SECOND, seconds);
        peer->bytes_allowed = refill(peer->bytes_allowed, RW_CLIENT_COST_A_SECOND, seconds);
    }
    server->polled_at = now;
}

static void receive(rw_engine *engine, double seconds, void *user) {
    (void)engine, (void)seconds;
    rw_net *net = user;
    rw_server *server = net->server;
    if (!net->transport)
        return;
    pass_time(net);
    rw_arrival arrival;
    for (int count = 0;
         count < MOST_ARRIVALS_IN_A_FRAME && net->transport->poll(net->transport, 0, &arrival);
         count++)
        take(net, &arrival);
    for (rw_peer *peer = server->peers; peer < server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer))
            rw_playback_begin_frame(&peer->input);
        if (peer->stage == RW_PEER_STRANGER &&
            server->polled_at - peer->opened_at > SECONDS_FOR_HELLO)
            drop(net, peer, RW_PARTING_LOST);
    }
}

static void end_tick(rw_engine *engine, double seconds, void *user) {
    (void)engine;
    rw_server *server = ((rw_net *)user)->server;
    for (rw_peer *peer = server->peers; peer < server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer))
            rw_playback_end_tick(&peer->input, seconds);
    }
}

static void release(rw_engine *engine, double seconds, void *net) {
    (void)engine, (void)seconds;
    rw_net_release(net, rw_publish_destruction);
}

static bool has_newcomers(const rw_server *server) {
    for (const rw_peer *peer = server->peers; peer < server->peers + RW_MAX_LINKS; peer++) {
        if (peer->stage == RW_PEER_WELCOME)
            return true;
    }
    return false;
}

static void send_scene(rw_net *net) {
    rw_publish_scene(net);
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (peer->stage == RW_PEER_WELCOME) {
            send_to(net, peer, &net->packet);
            peer->stage = RW_PEER_PLAYING;
        }
    }
}

static void send_all(rw_engine *engine, double seconds, void *user) {
    (void)engine, (void)seconds;
    rw_net *net = user;
    rw_server *server = net->server;
    if (!net->transport)
        return;
    if (server->prefab_reloads != rw_engine_prefab_reloads(net->engine)) {
        server->prefab_reloads = rw_engine_prefab_reloads(net->engine);
        tell_every_client(net, rw_net_begin(net, RW_PACKET_RELOAD));
    }
    bool needs_scene = has_newcomers(server);
    rw_publish_changes(net, server->letters.count > 0, needs_scene);
    if (needs_scene)
        send_scene(net);
    send_letters(net);
    rw_net_count_held(net);
    for (rw_peer *peer = server->peers; peer < server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer) && net->held_bytes[peer->number] > RW_MAX_HELD_BYTES)
            rw_peer_dismiss(peer, RW_PARTING_FLOODING);
        if (is_client(peer) && peer->must_leave)
            drop(net, peer, peer->parting);
    }
    rw_net_flush(net);
}

/* The old scene's last messages go out first, and reach clients that are still in it. */
static void enter_scene(void *user) {
    rw_net *net = user;
    if (!net->transport)
        return;
    send_letters(net);
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (is_client(peer)) {
            peer->stage = RW_PEER_WELCOME;
            rw_playback_clear(&peer->input);
        }
    }
    rw_publish_enter_scene(net);
    net->epoch++;
}

rw_status rw_server_open(rw_net *net) {
    static const rw_system_def systems[] = {
        {.phase = RW_PHASE_INPUT, .run = receive},
        {.phase = RW_PHASE_TOUCHES, .run = end_tick},
        {.phase = RW_PHASE_RELEASE, .run = release},
        {.phase = RW_PHASE_DRAW, .run = send_all},
    };
    net->server = rw_alloc_zeroed(net->allocator, sizeof *net->server);
    if (!net->server)
        return RW_NO_MEMORY;
    net->server->letter_bytes.allocator = net->allocator;
    net->server->motion.allocator = net->allocator;
    rw_status status = rw_publish_open(net);
    if (status != RW_OK)
        return status;
    status = rw_engine_observe_entries(net->engine, enter_scene, net);
    return status == RW_OK ? rw_net_add_systems(net, systems, RW_COUNT(systems)) : status;
}

/* The second snapshot finds everything at rest, and so sends it exactly. */
void rw_server_say_last_words(rw_net *net) {
    rw_publish_changes(net, true, true);
    rw_publish_changes(net, true, true);
    send_letters(net);
}

void rw_server_close(rw_net *net) {
    for (rw_peer *peer = net->server->peers; peer < net->server->peers + RW_MAX_LINKS; peer++) {
        if (peer->stage != RW_PEER_NONE)
            net->transport->close(net->transport, link_of(net, peer), RW_PARTING_QUIT);
        peer->stage = RW_PEER_NONE;
        rw_playback_free(&peer->input, net->allocator);
    }
    net->clients = 0;
}

void rw_server_free(rw_net *net) {
    rw_server *server = net->server;
    if (!server)
        return;
    rw_array_free(net->allocator, &server->letters);
    rw_array_free(net->allocator, &server->component_watches);
    rw_array_free(net->allocator, &server->changed);
    rw_array_free(net->allocator, &server->moved);
    rw_array_free(net->allocator, &server->predicted);
    rw_array_free(net->allocator, &server->polled);
    rw_array_free(net->allocator, &server->destroyed);
    rw_array_free(net->allocator, &server->marks);
    rw_buffer_free(&server->letter_bytes);
    rw_buffer_free(&server->motion);
    rw_free(net->allocator, server);
}
