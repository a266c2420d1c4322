/* What the server, the client and the script functions share. */
#ifndef RW_MODULES_NET_STATE_H
#define RW_MODULES_NET_STATE_H

#include "modules/net/networked.h"
#include "modules/net/transport.h"
#include "modules/net/values.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"
#include "rowan/query.h"

typedef struct rw_net {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component networked;
    rw_misspellings misspellings;
    rw_vec3f aim;

    /* The rest is for an engine that hosts or has joined, and so has one of these two. */
    struct rw_server *server;
    struct rw_client *client;
    rw_transport *transport; /* NULL again once the session is over */
    uint32_t self;
    uint64_t clients; /* a bit for the number of each */
    uint64_t epoch;   /* 0 before the first scene */
    rw_net_ids ids;
    rw_buffer packet; /* the one being written */
    rw_arena scratch; /* for the one being read */
    bool is_out_of_memory;
    /* Of the events that a pause holds: by peer, and with those of peers that have left. */
    size_t held_bytes[RW_MAX_CLIENTS + 1], held_bytes_in_all;
} rw_net;

typedef RW_ARRAY(rw_node) rw_node_list;

/* NULL unless the node has the component, enabled. */
static inline const rw_networked *rw_networked_of(const rw_net *net, rw_node node) {
    return rw_node_enabled(net->world, node, net->networked)
               ? rw_node_get(net->world, node, net->networked)
               : NULL;
}

static inline bool rw_net_has_client(const rw_net *net, uint32_t number) {
    return net->clients >> number & 1;
}

/* session.c */

/* A peer that has missed a change would never catch up, so running out of memory ends the game. */
void rw_net_run_out_of_memory(rw_net *net);

static inline bool rw_net_check(rw_net *net, bool has_memory) {
    if (!has_memory)
        rw_net_run_out_of_memory(net);
    return has_memory;
}

/* Empties `packet`, and writes the kind. */
rw_buffer *rw_net_begin(rw_net *net, rw_packet_kind kind);

/* A hash of all that packets name by number: components, their properties, layers and actions. */
uint64_t rw_net_fingerprint(const rw_net *net);

/* A clause, for the one who has been sent away. */
const char *rw_parting_text(rw_parting parting);

/* These two keep `clients`, and emit `peer_joined` and `peer_left`. */
void rw_net_note_join(rw_net *net, uint32_t number);
void rw_net_note_leave(rw_net *net, uint32_t number, rw_parting parting);

/* Emits a script's message as an event. */
rw_status rw_net_deliver(rw_net *net, uint32_t sender, const char *name, const rw_value *data);

/* Reads a packet of messages after its epoch, and delivers them. Returns their number. */
uint32_t rw_net_receive_messages(rw_net *net, uint32_t sender, rw_wire *wire);

/* Once in each frame, after its events: brings `held_bytes` up to date. */
void rw_net_count_held(rw_net *net);

/* Takes the dying nodes off the network ids. `on_bound`, which may be NULL, hears of those that are
 * bound. */
void rw_net_release(rw_net *net, void (*on_bound)(rw_net *net, uint64_t id));

/* Adds systems that run while paused too, with the plugin's state as their user. */
rw_status rw_net_add_systems(rw_net *net, const rw_system_def *systems, size_t count);

/* Ends a frame: flushes the transport, and sets the figures of `--stats`. */
void rw_net_flush(rw_net *net);

/* operations.c */
rw_status rw_net_add_operations(rw_net *net);

#endif
