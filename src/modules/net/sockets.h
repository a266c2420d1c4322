/* The transport over UDP: ENet within DTLS. A host is an IPv4 address or a name, and a password may
 * be empty. Failures are reported. */
#ifndef RW_MODULES_NET_SOCKETS_H
#define RW_MODULES_NET_SOCKETS_H

#include "modules/net/transport.h"
#include "rowan/engine.h"

enum {
    RW_MAX_PASSWORD = 256,
};

/* With port 0 the system picks one. */
rw_transport *rw_sockets_listen(rw_engine *engine, const char *host, uint16_t port,
                                const char *password);
rw_transport *rw_sockets_connect(rw_engine *engine, const char *host, uint16_t port,
                                 const char *password);

#endif
