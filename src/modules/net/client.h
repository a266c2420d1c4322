/* The side that follows. */
#ifndef RW_MODULES_NET_CLIENT_H
#define RW_MODULES_NET_CLIENT_H

#include "modules/net/outbox.h"
#include "modules/net/samples.h"
#include "modules/net/state.h"
#include "rowan/extend/prediction.h"

enum {
    RW_TRACK_KEYS = 8,
    RW_HISTORY_TICKS = 256,
};

/* What a client knows of a node's place. Times are the server's. */
typedef struct rw_follower {
    rw_node parent;
    rw_transform shown;
    uint64_t settled_at[RW_PART_COUNT]; /* of each part: what is older than this is of no use */
    uint64_t corrected_at;
    uint32_t movement; /* in `movements`, from 1; 0 at rest */
    uint8_t jumps;
    bool is_placed;    /* the server has said where it is */
    bool is_predicted; /* if it is a character; and so it is in `predictions` */
} rw_follower;

typedef struct rw_track_key {
    uint64_t time;
    rw_vec4 value;
} rw_track_key;

/* The values that lie ahead for one part of a transform, after the one that it has last passed. */
typedef struct rw_motion_track {
    uint32_t count;
    rw_track_key keys[RW_TRACK_KEYS];
} rw_motion_track;

typedef struct rw_movement {
    rw_node node;
    rw_motion_track tracks[RW_PART_COUNT];
} rw_movement;

typedef struct rw_past_tick {
    uint64_t sample;
    rw_character_input input;
    rw_quat rotation;
} rw_past_tick;

typedef struct rw_prediction {
    rw_node node;
    rw_past_tick history[RW_HISTORY_TICKS]; /* by sample */
} rw_prediction;

typedef struct rw_client {
    bool is_over;
    bool is_obeying; /* what is destroyed now is destroyed at the server's word */

    /* Between the packet of a new scene and the switch, the rest of that packet waits here, and
     * later ones in the transport. */
    bool awaits_scene;
    uint64_t next_epoch, scene_time;
    rw_buffer scene;

    rw_outbox outbox;
    rw_input_sampler sampler;
    double sampled_at;

    double server_ahead; /* its time less this machine's, in milliseconds, as packets show it */
    double jitter;       /* how far a packet strays from that, on average */
    uint64_t last_noted;
    double playhead; /* the server's time that is being shown */
    RW_ARRAY(rw_movement) movements;
    rw_watch *moves;
    rw_node_list orphans; /* whose parents are still below them */

    RW_ARRAY(rw_prediction) predictions;
    uint64_t correction_count;
} rw_client;

/* NULL for a node of which the server has said nothing. */
static inline rw_follower *rw_follower_of(const rw_net *net, rw_node node) {
    const rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, node);
    return entry ? entry->replica : NULL;
}

/* client.c: the link to the server. */
rw_status rw_client_open(rw_net *net);
rw_admission rw_client_await(rw_net *net, double seconds);
void rw_client_say_last_words(rw_net *net); /* waits for its outbox to empty, for some seconds */
void rw_client_close(rw_net *net, rw_parting parting);
void rw_client_free(rw_net *net);

/* Reports an error, leaves the server, and ends the game. */
void rw_client_fail(rw_net *net, const char *format, ...) RW_PRINTF(2, 3);

/* apply.c: reads a packet from its pause on, into the world. */
void rw_apply_changes(rw_net *net, rw_wire *wire, uint64_t time);

/* Fails the client unless a subtree that it has made is the one that the server has. */
bool rw_apply_check_subtree(rw_net *net, const rw_net_subtree *subtree, uint64_t shape,
                            const char *source);

/* interpolation.c */

/* Learns the server's time from a packet. One that may have been sent again is not `timely`. */
void rw_playhead_note(rw_net *net, uint64_t time, bool is_timely);
void rw_playhead_reset(rw_net *net, uint64_t time);

void rw_follow_motion(rw_net *net, rw_wire *wire, uint64_t time);
void rw_follow_part(rw_net *net, rw_node node, rw_part_kind part, rw_track_key key);
void rw_follow_jump(rw_net *net, rw_node node, const rw_transform *transform, uint64_t time);

/* Moves the playhead on, and the nodes with it. An infinite time takes them to the end. */
void rw_follow_advance(rw_net *net, double seconds);

/* These put back one node, and all that this machine itself has moved. */
void rw_follow_restore_node(rw_net *net, rw_node node);
void rw_follow_restore(rw_net *net);

/* prediction.c */

/* Gives the node's body the role that `networked` calls for. */
void rw_prediction_cast(rw_net *net, rw_node node);
void rw_prediction_record(rw_net *net);
void rw_prediction_correct(rw_net *net, rw_wire *wire, uint64_t time);

#endif
