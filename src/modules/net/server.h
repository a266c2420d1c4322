/* The side that is in authority. */
#ifndef RW_MODULES_NET_SERVER_H
#define RW_MODULES_NET_SERVER_H

#include "modules/net/samples.h"
#include "modules/net/state.h"

typedef enum rw_peer_stage {
    RW_PEER_NONE,
    RW_PEER_STRANGER, /* connected, but it has not said hello */
    RW_PEER_WELCOME,  /* it is yet to be sent the current scene */
    RW_PEER_PLAYING,
} rw_peer_stage;

typedef struct rw_peer {
    rw_peer_stage stage;
    uint32_t number;
    bool must_leave; /* at the end of the frame, and this is why: */
    rw_parting parting;
    double opened_at;
    double packets_allowed, bytes_allowed;
    rw_playback input;
} rw_peer;

/* What clients have been told of a node. Fields other than the transform are kept as hashes, in the
 * order in which a record would have them. */
typedef struct rw_source_replica {
    rw_transform transform;
    uint64_t parent_id;
    uint8_t jumps;
    uint8_t moving; /* a bit for each part that changed in the last snapshot */
    bool is_spawn_root;
    bool is_placed;  /* clients have its parent and its transform */
    bool has_jumped; /* since then */
    bool is_changed, is_moved, is_predicted, is_polled; /* in the lists of those names */
    uint64_t readonly_hash;                             /* as of its last record */
    uint32_t mark_count, mark_capacity;
    uint64_t marks[];
} rw_source_replica;

typedef struct rw_letter {
    uint32_t recipient;
    size_t size;
} rw_letter;

typedef struct rw_server {
    rw_peer peers[RW_MAX_LINKS];
    double polled_at;

    /* Messages wait for the changes that they may speak of. */
    RW_ARRAY(rw_letter) letters;
    rw_buffer letter_bytes;

    rw_watch *details, *moves, *jumps;
    RW_ARRAY(rw_watch *) component_watches; /* by component; NULL until a node has chosen it */
    rw_node_list changed, moved, predicted;
    rw_node_list polled; /* those that replicate a read-only property */
    RW_ARRAY(uint64_t) destroyed;
    RW_ARRAY(uint64_t) marks; /* of the record being written */
    rw_buffer motion;
    uint64_t first_untold_id;
    uint64_t time, next_snapshot;
    uint32_t prefab_reloads; /* that the clients have been told of */
    bool was_paused;
} rw_server;

/* server.c: who is there, and what they send. */
rw_status rw_server_open(rw_net *net);
void rw_server_say_last_words(rw_net *net);
void rw_server_close(rw_net *net);
void rw_server_free(rw_net *net);

/* The client of that number, or NULL. */
rw_peer *rw_server_peer(const rw_net *net, uint32_t number);

/* Has a client dropped at the end of the frame. */
void rw_peer_dismiss(rw_peer *peer, rw_parting parting);

/* To one client, or to RW_EVERY_CLIENT, unless it is yet to be sent the scene. */
void rw_server_send(rw_net *net, uint32_t recipient, rw_delivery delivery, const rw_buffer *packet);

/* The same for a message, which is sent at the end of the frame. False when memory runs out. */
bool rw_server_post(rw_net *net, uint32_t recipient, const rw_buffer *packet);

/* publish.c: what has changed. */
rw_status rw_publish_open(rw_net *net);
void rw_publish_enter_scene(rw_net *net);
void rw_publish_destruction(rw_net *net, uint64_t id);

/* `recipe` is the options and the prefab's path. False when memory runs out. */
bool rw_publish_spawn(rw_net *net, rw_node root, const rw_buffer *recipe);

/* Sends the changes if a snapshot is due, something has been spawned, or `is_urgent`. With
 * `wants_snapshot` the clients are then up to date in everything. */
void rw_publish_changes(rw_net *net, bool is_urgent, bool wants_snapshot);

/* Writes the packet that takes a client into the scene as it was at the latest snapshot. */
void rw_publish_scene(rw_net *net);

/* records.c: one node's fields. */

/* The node's replica, which is made if need be. NULL without an id, or when memory runs out. */
rw_source_replica *rw_replica_open(rw_net *net, rw_node node);

/* A node's transform as clients need it: within its parent if that has an id, and otherwise in the
 * world. Gives the id of the node that they should put it under, or 0 if it is detached. */
uint64_t rw_record_place(rw_net *net, rw_node node, rw_transform *transform);

/* Of the read-only properties that the node replicates; 0 if there are none. */
uint64_t rw_record_readonly_hash(const rw_net *net, rw_node node);

/* These write fields: all of them, or those that have changed since the last call. */
void rw_record_whole(rw_net *net, rw_buffer *out, rw_node node);
void rw_record_changes(rw_net *net, rw_buffer *out, rw_node node);

#endif
