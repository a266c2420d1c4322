/* Multiplayer. A game that neither hosts nor joins is a server without clients. Messages, and
 * `peer_joined` and `peer_left`, arrive as events. Part of librowan.
 *
 * In an engine without the module, each function with a status gives RW_INVALID, and the rest
 * answer as a game alone would. A failure sets rw_engine_last_error. */
#ifndef ROWAN_NET_H
#define ROWAN_NET_H

#include "rowan/builtins.h"
#include "rowan/game.h"
#include "rowan/input.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RW_SERVER = 0, /* as a peer's number; clients count from 1 */
    RW_MAX_CLIENTS = 32,
    RW_EVERY_CLIENT = RW_MAX_CLIENTS + 1,
};

/* RW_BUILTIN_NETWORKED */
typedef struct rw_networked {
    bool transform, predicted;
    int64_t owner;
    rw_list components; /* of keys */
} rw_networked;

/* False only in a game that has joined another. */
bool rw_net_is_server(const rw_engine *engine);

/* This machine's number. */
uint32_t rw_net_peer(const rw_engine *engine);

/* Fills in the numbers of all clients, rising, and returns how many there are. */
uint32_t rw_net_peers(const rw_engine *engine, uint32_t peers[RW_MAX_CLIENTS]);

/* On which this game hosts, or 0. */
uint16_t rw_net_port(const rw_engine *engine);

/* On the server: rw_engine_spawn on every machine, and not `as_scene`. `owner` may be NULL for the
 * prefab's own, and so may `root`. */
rw_status rw_net_spawn(rw_engine *engine, const rw_spawn_def *def, const uint32_t *owner,
                       rw_node *root);

/* Sends the event `net.NAME`, with a table of `from` and `data`, reliably and in order. A client
 * sends to RW_SERVER, and the server to any peer or to RW_EVERY_CLIENT. `data` may be NULL. */
rw_status rw_net_send(rw_engine *engine, const char *name, const rw_value *data, uint32_t to);

/* On the server: drops a client after this frame. */
rw_status rw_net_kick(rw_engine *engine, uint32_t peer);

/* That of the nearest `networked` at or above the node. With none, this machine's. */
uint32_t rw_net_owner(const rw_engine *engine, rw_node node);

/* rw_input_button of the node's owner. Other clients see nothing pressed. */
rw_status rw_net_owner_button(rw_engine *engine, rw_node node, const char *name, rw_button *button);

/* Three numbers that travel with a player's input, such as where the mouse points. */
rw_status rw_net_set_aim(rw_engine *engine, rw_vec3 aim);
rw_vec3 rw_net_owner_aim(const rw_engine *engine, rw_node node);

#ifdef __cplusplus
}
#endif

#endif
