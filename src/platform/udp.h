/* A UDP socket that never blocks, over IPv4. */
#ifndef RW_PLATFORM_UDP_H
#define RW_PLATFORM_UDP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RW_UDP_HEADER_BYTES = 28, /* with IP's */
    RW_UDP_BUFFER_BYTES = 2 << 20,
};

typedef struct rw_address {
    uint32_t host; /* in the network's byte order */
    uint16_t port;
} rw_address;

static inline bool rw_address_equal(rw_address first, rw_address second) {
    return first.host == second.host && first.port == second.port;
}

/* Each turns a number into the network's byte order, or back. */
uint16_t rw_network_order16(uint16_t number);
uint32_t rw_network_order32(uint32_t number);

/* `host` is an address or a name. */
bool rw_address_resolve(const char *host, uint16_t port, rw_address *address);

typedef struct rw_udp {
    intptr_t handle;
    uint16_t port;
    uint64_t bytes_sent, bytes_received; /* with the headers of UDP and IP */
} rw_udp;

/* The system picks any part of `own` that is 0. On failure errno says why. */
bool rw_udp_open(rw_udp *udp, rw_address own);
void rw_udp_close(rw_udp *udp);

/* A datagram that cannot be sent is lost, as any may be. */
void rw_udp_send(rw_udp *udp, rw_address to, const void *bytes, size_t size);

/* False if none is waiting. `size` gives the room, and gets the length. */
bool rw_udp_receive(rw_udp *udp, rw_address *from, void *bytes, size_t *size);

/* False if nothing has come within that time. */
bool rw_udp_wait(const rw_udp *udp, int milliseconds);

#endif
