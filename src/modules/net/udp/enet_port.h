/* Stands in for ENet's header for the system, so that its sockets are DTLS endpoints. ENet's own
 * files are compiled with this ahead of them. */
#ifndef RW_MODULES_NET_UDP_ENET_PORT_H
#define RW_MODULES_NET_UDP_ENET_PORT_H

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define __ENET_UNIX_H__
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define __ENET_WIN32_H__

#include "modules/net/udp/dtls.h"

#include <enet_names.h>

typedef struct rw_enet_socket {
    rw_udp udp;
    rw_dtls *dtls;
} rw_enet_socket;

/* ENet's hosts start with none, and are given theirs afterwards. */
typedef rw_enet_socket *ENetSocket;
typedef void ENetSocketSet;
#define ENET_SOCKET_NULL ((ENetSocket)-1)

typedef struct {
    void *data;
    size_t dataLength;
} ENetBuffer;

#define ENET_CALLBACK
#define ENET_API extern
#define ENET_HOST_TO_NET_16 rw_network_order16
#define ENET_HOST_TO_NET_32 rw_network_order32
#define ENET_NET_TO_HOST_16 rw_network_order16
#define ENET_NET_TO_HOST_32 rw_network_order32

#include <enet/enet.h>

#endif
