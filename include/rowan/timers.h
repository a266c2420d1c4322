/* Timers, in game time. Part of librowan.
 *
 * One fires in the first frame at or after its time, once the systems of RW_PHASE_UPDATE have run.
 * Of several, the one that was due first fires first, or else the oldest. What a callback starts
 * counts from when that was due, so a short timer or a chain may fire several times in a frame, and
 * as often at any frame rate. A frame of more than a second makes up only for its last. */
#ifndef ROWAN_TIMERS_H
#define ROWAN_TIMERS_H

#include "rowan/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is none. It is safe to keep one that has ended. */
typedef struct rw_timer {
    uint64_t id;
} rw_timer;

/* `owner` is the timer's, so one function and one `user` serve many nodes. */
typedef void rw_timer_callback(rw_engine *engine, rw_node owner, void *user);

typedef struct rw_timer_def {
    double seconds; /* 0 or less is the next frame; anything else is at least 0.001 */
    rw_timer_callback *callback;
    void *user;
    /* The timer stands still while this node is paused, inactive or detached, and ends with it. The
     * root counts as ending with its scene. Without an owner, a timer outlives scene switches, and
     * a pause stops it. */
    rw_node owner;
    bool when_paused; /* a pause does not stop it, whatever its owner says */
} rw_timer_def;

/* Calls back once, or again and again. `timer` may be NULL. RW_INVALID for NaN or without a
 * callback, and RW_DEAD_NODE for an owner that has been destroyed. */
rw_status rw_timer_after(rw_engine *engine, const rw_timer_def *def, rw_timer *timer);
rw_status rw_timer_every(rw_engine *engine, const rw_timer_def *def, rw_timer *timer);

/* Also from within its own callback. */
void rw_timer_cancel(rw_engine *engine, rw_timer timer);

#ifdef __cplusplus
}
#endif

#endif
