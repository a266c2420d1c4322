/* Multiplayer: `networked` and the `net` functions. An engine that neither hosts nor joins is a
 * server without clients, and spends nothing on it. */
#ifndef RW_MODULES_NET_NET_H
#define RW_MODULES_NET_NET_H

#include "modules/net/transport.h"
#include "rowan/engine.h"

extern const rw_plugin rw_net_plugin;

/* Call one of these before rw_engine_start. It takes over the transport, also when it fails.
 * Failures are reported. */
rw_status rw_net_host(rw_engine *engine, rw_transport *transport);
rw_status rw_net_join(rw_engine *engine, rw_transport *transport);

/* Goes on with a join, waiting at most that long for the server. */
rw_admission rw_net_await(rw_engine *engine, double seconds);

/* Says goodbye, and waits at most that long for the last messages to arrive. */
void rw_net_leave(rw_engine *engine, double seconds);

#endif
