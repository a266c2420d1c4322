/* A player's input, one sample for each tick: how a client takes and sends them, and how the server
 * plays them back. The server uses one a tick, so sending more makes nobody faster. */
#ifndef RW_MODULES_NET_SAMPLES_H
#define RW_MODULES_NET_SAMPLES_H

#include "modules/net/wire.h"
#include "rowan/extend/input.h"

enum {
    RW_SAMPLE_RING = 2 * RW_MAX_SAMPLES_IN_PACKET,
};

/* A key or an action that is not at rest. */
typedef struct rw_press {
    uint32_t control;
    uint8_t strength;
    rw_edges edges;
} rw_press;

typedef struct rw_sample {
    uint64_t number; /* from 1 */
    bool is_paused;  /* the client's game was */
    rw_vec3f aim;
    uint32_t count;
    rw_press presses[RW_MAX_PRESSES];
} rw_sample;

/* A strength as the server will see it. */
double rw_strength_as_sent(double strength);

/* A client's latest samples. Each is sent several times, so that a lost packet loses none. */
typedef struct rw_input_sampler {
    rw_sample ring[RW_SAMPLE_RING]; /* by number */
    uint64_t last_taken, last_sent;
    uint64_t last_stale; /* the last of an earlier scene */
} rw_input_sampler;

void rw_sampler_take(rw_input_sampler *sampler, const rw_engine *engine, rw_vec3f aim);
void rw_sampler_put(rw_input_sampler *sampler, rw_buffer *out);

/* One client's controls, as the server's scripts see them. */
typedef struct rw_playback {
    const rw_time *time;
    rw_control *controls;
    rw_edges *unseen; /* beside those: the edges that wait for the next frame */
    uint32_t control_count;
    rw_vec3f aim;

    rw_sample queue[RW_SAMPLE_RING];
    uint32_t head, waiting;
    uint64_t last_received;
    uint64_t last_shown; /* in `controls` */
    uint64_t last_used;  /* by a tick */
    double seconds_starved;
    double seconds_watched; /* and in that time, the shortest that the queue has been: */
    uint32_t fewest_waiting;
} rw_playback;

bool rw_playback_init(rw_playback *playback, const rw_engine *engine);
void rw_playback_free(rw_playback *playback, const rw_allocator *allocator);

/* Reads what rw_sampler_put has written. */
void rw_playback_receive(rw_playback *playback, rw_wire *wire);

void rw_playback_begin_frame(rw_playback *playback);
void rw_playback_end_tick(rw_playback *playback, double seconds);

/* Forgets the samples that wait. */
void rw_playback_clear(rw_playback *playback);

#endif
