#include "modules/net/udp/enet_port.h"

#include "platform/clock.h"

#include <string.h>

enet_uint32 enet_time_get(void) {
    return (enet_uint32)(uint64_t)(rw_clock_seconds() * 1000);
}

enet_uint32 enet_host_random_seed(void) {
    return enet_time_get();
}

int enet_initialize(void) {
    return 0;
}

ENetSocket enet_socket_create(ENetSocketType type) {
    (void)type;
    return NULL;
}

int enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    (void)socket, (void)address;
    return 0;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    (void)socket, (void)address;
    return -1;
}

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
    (void)socket, (void)option, (void)value;
    return 0;
}

void enet_socket_destroy(ENetSocket socket) {
    (void)socket;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                     size_t count) {
    uint8_t plain[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (buffers[i].dataLength > sizeof plain - size)
            return -1;
        memcpy(plain + size, buffers[i].data, buffers[i].dataLength);
        size += buffers[i].dataLength;
    }
    rw_dtls_send(socket->dtls, (rw_address){address->host, address->port}, plain, size);
    return (int)size;
}

/* ENet passes one buffer. It takes 0 for no datagram, and -2 for one to pass over. */
int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                        size_t count) {
    uint8_t datagram[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = sizeof datagram;
    rw_address from;
    (void)count;
    if (!rw_udp_receive(&socket->udp, &from, datagram, &size))
        return 0;
    *address = (ENetAddress){from.host, from.port};
    size = rw_dtls_receive(socket->dtls, from, datagram, size, buffers->data, buffers->dataLength);
    return size > 0 ? (int)size : -2;
}

int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 milliseconds) {
    *condition = rw_udp_wait(&socket->udp, (int)milliseconds) ? ENET_SOCKET_WAIT_RECEIVE
                                                              : ENET_SOCKET_WAIT_NONE;
    return 0;
}
