#include "plugins/net/sockets.h"

#include "runtime/services.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    CHANNEL_COUNT = RW_UNRELIABLE + 1,
    UDP_AND_IP_BYTES = 28,
    /* ENet does not answer a packet beyond this at all, and its sender times out. */
    LARGEST_FROM_CLIENT = 1 << 20,
    /* In milliseconds. Loading a scene can keep a machine silent for several seconds. */
    LEAST_TIMEOUT = 10000,
    MOST_TIMEOUT = 20000,
    FIRST_RETRY = 150,
    SOCKET_BUFFER_BYTES = 2 << 20,
};

typedef struct sockets {
    rw_transport transport;
    const rw_allocator *allocator;
    ENetHost *host;
    ENetPacket *lent; /* to whoever polled last */
    size_t backlogs[RW_MAX_LINKS];
} sockets;

static void count_traffic(sockets *self) {
    ENetHost *host = self->host;
    self->transport.bytes_sent +=
        host->totalSentData + (uint64_t)host->totalSentPackets * UDP_AND_IP_BYTES;
    self->transport.bytes_received +=
        host->totalReceivedData + (uint64_t)host->totalReceivedPackets * UDP_AND_IP_BYTES;
    host->totalSentData = 0;
    host->totalSentPackets = 0;
    host->totalReceivedData = 0;
    host->totalReceivedPackets = 0;
}

/* ENet would drop unreliable packets whenever the round trip varies, as it does with frames. */
static void tune(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, LEAST_TIMEOUT, MOST_TIMEOUT);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static bool poll_sockets(rw_transport *transport, double seconds, rw_arrival *arrival) {
    sockets *self = (sockets *)transport;
    enet_packet_destroy(self->lent);
    self->lent = NULL;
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

static void flush(rw_transport *transport) {
    sockets *self = (sockets *)transport;
    enet_host_flush(self->host);
    count_traffic(self);
}

static size_t backlog(rw_transport *transport, uint32_t link) {
    return ((sockets *)transport)->backlogs[link];
}

/* Only a parting on good terms waits for what is still on its way. */
static void close_link(rw_transport *transport, uint32_t link, rw_parting parting) {
    ENetPeer *peer = &((sockets *)transport)->host->peers[link];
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

static void destroy(rw_transport *transport, double seconds) {
    sockets *self = (sockets *)transport;
    enet_uint32 start = enet_time_get();
    while (has_links(self->host) && enet_time_get() - start < seconds * 1000)
        poll_sockets(transport, 0.005, &(rw_arrival){0});
    enet_host_flush(self->host);
    for (size_t i = 0; i < self->host->peerCount; i++)
        enet_peer_disconnect_now(&self->host->peers[i], RW_PARTING_QUIT);
    enet_packet_destroy(self->lent);
    enet_host_destroy(self->host);
    enet_deinitialize();
    rw_free(self->allocator, self);
}

static bool resolve(rw_engine *engine, const char *host, uint16_t port, ENetAddress *address) {
    *address = (ENetAddress){.port = port};
    if (enet_address_set_host(address, host) == 0)
        return true;
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
              "'%s' is not an IPv4 address, or the name of one", host);
    return false;
}

/* `own` is NULL for a client. On failure errno says why. */
static sockets *create(rw_engine *engine, const ENetAddress *own) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    sockets *self = rw_alloc(allocator, sizeof *self);
    if (!self || enet_initialize() != 0) {
        rw_free(allocator, self);
        errno = ENOMEM;
        return NULL;
    }
    *self = (sockets){.transport = {.poll = poll_sockets,
                                    .send = send_packet,
                                    .flush = flush,
                                    .backlog = backlog,
                                    .close = close_link,
                                    .destroy = destroy},
                      .allocator = allocator,
                      .host = enet_host_create(own, own ? RW_MAX_LINKS : 1, CHANNEL_COUNT, 0, 0)};
    if (!self->host) {
        enet_deinitialize();
        rw_free(allocator, self);
        return NULL;
    }
    enet_socket_set_option(self->host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    return self;
}

rw_transport *rw_sockets_listen(rw_engine *engine, const char *host, uint16_t port) {
    ENetAddress address;
    if (!resolve(engine, host, port, &address))
        return NULL;
    sockets *self = create(engine, &address);
    if (!self) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "cannot listen on %s:%u: %s", host, port, strerror(errno));
        return NULL;
    }
    self->host->maximumPacketSize = LARGEST_FROM_CLIENT;
    self->host->maximumWaitingData = LARGEST_FROM_CLIENT;
    self->transport.port = self->host->address.port;
    return &self->transport;
}

rw_transport *rw_sockets_connect(rw_engine *engine, const char *host, uint16_t port) {
    ENetAddress address;
    if (!resolve(engine, host, port, &address))
        return NULL;
    sockets *self = create(engine, NULL);
    ENetPeer *server = self ? enet_host_connect(self->host, &address, CHANNEL_COUNT, 0) : NULL;
    if (!server) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "cannot connect to %s:%u: %s", host, port, strerror(errno));
        if (self)
            destroy(&self->transport, 0);
        return NULL;
    }
    server->roundTripTime = FIRST_RETRY;
    enet_peer_timeout(server, 0, LEAST_TIMEOUT, MOST_TIMEOUT);
    return &self->transport;
}
