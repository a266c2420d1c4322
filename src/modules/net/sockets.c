#include "modules/net/sockets.h"

#include "modules/net/udp/enet_port.h"
#include "platform/clock.h"
#include "platform/errors.h"
#include "rowan/extend/engine.h"

#include <enet/time.h>
#include <enet/utility.h>
#include <errno.h>
#include <string.h>

enum {
    CHANNEL_COUNT = RW_UNRELIABLE + 1,
    /* ENet does not answer a packet beyond this at all, and its sender times out. */
    LARGEST_FROM_CLIENT = 1 << 20,
    /* In milliseconds. Loading a scene can keep a machine silent for several seconds. */
    LEAST_TIMEOUT = 10000,
    MOST_TIMEOUT = 20000,
    FIRST_RETRY = 150,
    LEAST_LONGEST_RETRY = 500,
    MOST_COUNTED_ATTEMPTS = 8, /* ENet shifts by their number, and compares that with 32 */
};

typedef struct sockets {
    rw_transport transport;
    const rw_allocator *allocator;
    rw_enet_socket socket;
    ENetHost *host;
    ENetPacket *lent; /* to whoever polled last */
    size_t backlogs[RW_MAX_LINKS];

    /* A client makes its ENet connection once DTLS has made its own. */
    bool is_shaking_hands;
    rw_address server;
    double give_up_at;
} sockets;

/* ENet would drop unreliable packets whenever the round trip varies, as it does with frames. */
static void tune(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, LEAST_TIMEOUT, MOST_TIMEOUT);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static bool connect_enet(sockets *self) {
    ENetAddress address = {self->server.host, self->server.port};
    ENetPeer *server = enet_host_connect(self->host, &address, CHANNEL_COUNT, 0);
    if (!server)
        return false;
    server->roundTripTime = FIRST_RETRY;
    enet_peer_timeout(server, 0, LEAST_TIMEOUT, MOST_TIMEOUT);
    return true;
}

/* True, with the news, if it has failed. */
static bool follow_handshake(sockets *self, rw_arrival *arrival) {
    rw_dtls_stage stage = rw_dtls_client_stage(self->socket.dtls);
    self->transport.is_answered = stage != RW_DTLS_UNANSWERED;
    if (stage < RW_DTLS_OPEN && rw_clock_seconds() < self->give_up_at)
        return false;
    self->is_shaking_hands = false;
    *arrival =
        (rw_arrival){RW_ARRIVAL_CLOSED,
                     .parting = stage == RW_DTLS_REFUSED ? RW_PARTING_PASSWORD : RW_PARTING_LOST};
    return stage != RW_DTLS_OPEN || !connect_enet(self);
}

static bool poll_sockets(rw_transport *transport, double seconds, rw_arrival *arrival) {
    sockets *self = (sockets *)transport;
    enet_packet_destroy(self->lent);
    self->lent = NULL;
    rw_dtls_advance(self->socket.dtls, rw_clock_seconds());
    if (self->is_shaking_hands && follow_handshake(self, arrival))
        return true;
    ENetEvent event;
    if (enet_host_service(self->host, &event, (enet_uint32)(seconds * 1000)) <= 0)
        return false;
    *arrival = (rw_arrival){.link = (uint32_t)(event.peer - self->host->peers)};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        arrival->kind = RW_ARRIVAL_OPENED;
        tune(event.peer);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        arrival->kind = RW_ARRIVAL_PACKET;
        arrival->bytes = event.packet->data;
        arrival->size = event.packet->dataLength;
        self->lent = event.packet;
    } else {
        arrival->kind = RW_ARRIVAL_CLOSED;
        arrival->parting = event.data < RW_PARTING_COUNT ? event.data : RW_PARTING_LOST;
    }
    return true;
}

/* ENet frees a reliable packet once it has been acknowledged, or its link has ended. */
static void ENET_CALLBACK leave_backlog(ENetPacket *packet) {
    *(size_t *)packet->userData -= packet->dataLength;
}

static bool send_packet(rw_transport *transport, uint32_t link, rw_delivery delivery,
                        const void *bytes, size_t size) {
    sockets *self = (sockets *)transport;
    ENetPacket *packet = enet_packet_create(bytes, size,
                                            delivery == RW_RELIABLE ? ENET_PACKET_FLAG_RELIABLE
                                                                    : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet)
        return false;
    if (delivery == RW_RELIABLE) {
        self->backlogs[link] += size;
        packet->userData = &self->backlogs[link];
        packet->freeCallback = leave_backlog;
    }
    /* ENet has one limit for both directions. */
    size_t largest_received = self->host->maximumPacketSize;
    self->host->maximumPacketSize = RW_MAX_SERVER_PACKET;
    bool is_queued = enet_peer_send(&self->host->peers[link], (enet_uint8)delivery, packet) == 0;
    self->host->maximumPacketSize = largest_received;
    if (!is_queued)
        enet_packet_destroy(packet);
    return is_queued;
}

/* ENet doubles the wait after each loss without end, which leaves five or six attempts before a
 * link times out. At 10% loss, that many in a row are soon lost. */
static void limit_backoff(ENetPeer *peer) {
    enet_uint32 longest = ENET_MAX(LEAST_LONGEST_RETRY, 2 * peer->roundTripTime);
    for (ENetListIterator each = enet_list_begin(&peer->sentReliableCommands);
         each != enet_list_end(&peer->sentReliableCommands); each = enet_list_next(each)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)each;
        if (command->sendAttempts > 1)
            command->roundTripTimeout = ENET_MIN(command->roundTripTimeout, longest);
        command->sendAttempts = ENET_MIN(command->sendAttempts, MOST_COUNTED_ATTEMPTS);
        peer->nextTimeout =
            ENET_TIME_LESS(command->sentTime + command->roundTripTimeout, peer->nextTimeout)
                ? command->sentTime + command->roundTripTimeout
                : peer->nextTimeout;
    }
}

static void flush(rw_transport *transport) {
    sockets *self = (sockets *)transport;
    enet_host_flush(self->host);
    for (size_t i = 0; i < self->host->peerCount; i++)
        limit_backoff(&self->host->peers[i]);
    transport->bytes_sent = self->socket.udp.bytes_sent;
    transport->bytes_received = self->socket.udp.bytes_received;
}

static size_t backlog(rw_transport *transport, uint32_t link) {
    return ((sockets *)transport)->backlogs[link];
}

/* Only a parting on good terms waits for what is still on its way. */
static void close_link(rw_transport *transport, uint32_t link, rw_parting parting) {
    sockets *self = (sockets *)transport;
    ENetPeer *peer = &self->host->peers[link];
    self->is_shaking_hands = false;
    if (parting == RW_PARTING_QUIT || parting == RW_PARTING_KICKED)
        enet_peer_disconnect_later(peer, parting);
    else
        enet_peer_disconnect(peer, parting);
}

static bool has_links(const ENetHost *host) {
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return true;
    }
    return false;
}

static void release(sockets *self) {
    enet_packet_destroy(self->lent);
    enet_host_destroy(self->host);
    rw_dtls_destroy(self->socket.dtls);
    rw_udp_close(&self->socket.udp);
    rw_free(self->allocator, self);
}

static void destroy(rw_transport *transport, double seconds) {
    sockets *self = (sockets *)transport;
    enet_uint32 start = enet_time_get();
    while (has_links(self->host) && enet_time_get() - start < seconds * 1000)
        poll_sockets(transport, 0.005, &(rw_arrival){0});
    enet_host_flush(self->host);
    for (size_t i = 0; i < self->host->peerCount; i++)
        enet_peer_disconnect_now(&self->host->peers[i], RW_PARTING_QUIT);
    release(self);
}

static void send_datagram(void *udp, rw_address to, const void *bytes, size_t size) {
    rw_udp_send(udp, to, bytes, size);
}

static bool start_host(sockets *self, const char *password) {
    bool is_client = self->is_shaking_hands;
    self->socket.dtls =
        rw_dtls_create(&(rw_dtls_def){self->allocator, password, is_client ? &self->server : NULL,
                                      send_datagram, &self->socket.udp});
    self->host = enet_host_create(NULL, is_client ? 1 : RW_MAX_LINKS, CHANNEL_COUNT, 0, 0);
    if (!self->socket.dtls || !self->host)
        return false;
    self->host->socket = &self->socket;
    self->host->mtu -= RW_DTLS_OVERHEAD;
    for (size_t i = 0; i < self->host->peerCount; i++)
        self->host->peers[i].mtu = self->host->mtu;
    self->give_up_at = rw_clock_seconds() + MOST_TIMEOUT / 1000.0;
    return true;
}

/* On failure errno says why. */
static sockets *open_sockets(const rw_allocator *allocator, rw_address address, bool is_client,
                             const char *password) {
    sockets *self = rw_alloc(allocator, sizeof *self);
    errno = ENOMEM;
    if (!self)
        return NULL;
    *self = (sockets){.transport = {.poll = poll_sockets,
                                    .send = send_packet,
                                    .flush = flush,
                                    .backlog = backlog,
                                    .close = close_link,
                                    .destroy = destroy},
                      .allocator = allocator,
                      .is_shaking_hands = is_client,
                      .server = address};
    if (!rw_udp_open(&self->socket.udp, is_client ? (rw_address){0} : address)) {
        rw_free(allocator, self);
        return NULL;
    }
    if (start_host(self, password))
        return self;
    release(self);
    errno = ENOMEM;
    return NULL;
}

static sockets *create(rw_engine *engine, const char *host, uint16_t port, bool is_client,
                       const char *password) {
    rw_diagnostics *diagnostics = rw_engine_diagnostics(engine);
    rw_address address;
    if (strlen(password) > RW_MAX_PASSWORD) {
        rw_report(diagnostics, RW_ERROR, (rw_location){0}, "a password has at most %d bytes",
                  RW_MAX_PASSWORD);
        return NULL;
    }
    if (!rw_address_resolve(host, port, &address)) {
        rw_report(diagnostics, RW_ERROR, (rw_location){0},
                  "'%s' is not an IPv4 address, or the name of one", host);
        return NULL;
    }
    sockets *self = open_sockets(rw_engine_allocator(engine), address, is_client, password);
    if (!self)
        rw_report(diagnostics, RW_ERROR, (rw_location){0}, "cannot %s %s:%u: %s",
                  is_client ? "connect to" : "listen on", host, port, rw_error_text(errno));
    return self;
}

rw_transport *rw_sockets_listen(rw_engine *engine, const char *host, uint16_t port,
                                const char *password) {
    sockets *self = create(engine, host, port, false, password);
    if (!self)
        return NULL;
    self->host->maximumPacketSize = LARGEST_FROM_CLIENT;
    self->host->maximumWaitingData = LARGEST_FROM_CLIENT;
    self->transport.port = self->socket.udp.port;
    return &self->transport;
}

rw_transport *rw_sockets_connect(rw_engine *engine, const char *host, uint16_t port,
                                 const char *password) {
    sockets *self = create(engine, host, port, true, password);
    return self ? &self->transport : NULL;
}
