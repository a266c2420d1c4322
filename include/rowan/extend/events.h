/* The event bus. What is emitted waits for step 6 of the frame, where the systems of
 * RW_PHASE_EVENTS read it as an array. What they emit in turn waits for the next frame.
 *
 * For the listeners that it stops, a pause holds the events that were emitted before it, and those
 * that ask to outlast it. When it ends they come again, ahead of the rest, for those listeners. */
#ifndef ROWAN_EXTEND_EVENTS_H
#define ROWAN_EXTEND_EVENTS_H

#include "rowan/engine.h"
#include "rowan/extend/value.h"

typedef struct rw_event {
    const char *name;        /* equal names in one frame are the same pointer */
    const rw_value *payload; /* may be NULL */
    rw_node target;          /* null for everyone */
    /* A language may keep the payload as an object of its own, and find it again by these. */
    const void *sender;
    uint32_t token;
    bool precedes_pause; /* the bus sets it if there is none; see also rw_events_is_overdue */
    bool outlasts_pause; /* it is held even if it is emitted during one */

    /* The bus sets these. */
    bool is_held;          /* it will come again */
    double serial;         /* new each time that it comes; a double, for the languages' sake */
    double earlier_serial; /* 0 unless it is coming again */
    /* Its first serial if the pause has put it off for everyone, and else 0. It then also reaches
     * those who begin to listen in the frame in which it comes again, as it would have without. */
    double put_off_serial;
} rw_event;

/* What the bus knows of one subscription or `on_event`. */
typedef struct rw_listener {
    double missed; /* the serial of the first event that is held for it */
    double heard;  /* that of the last that it has had, or has come too late for */
} rw_listener;

typedef struct rw_event_queue {
    RW_ARRAY(rw_event) events;
    rw_arena payloads;
} rw_event_queue;

typedef struct rw_events {
    rw_event_queue waiting, current, held;
    rw_arena returned_payloads; /* of the current events that have been held */
    double last_serial;
    double hold_start, earlier_hold_start; /* the first serials that `held` may have, and had */
    bool turned_paused;
    bool has_returns, has_holds; /* among the current events */
    bool is_awaited;             /* a listener that runs has events in `held` */
} rw_events;

/* Copies the name and the payload. */
rw_status rw_events_emit(rw_engine *engine, rw_event event);

/* Those of this frame, in the order they were emitted. They live until the next frame. */
const rw_event *rw_events_current(const rw_engine *engine, uint32_t *count);

/* Whether a listener gets this frame's event `index` now. Ask for each listener that takes part,
 * before calling it. This is true, and need not
 * be asked, while the game is not paused and rw_events_are_held is false. */
bool rw_events_admit(rw_engine *engine, uint32_t index, rw_listener *listener, bool is_paused);

/* For one that begins to listen now. It is all zeros unless the game is paused. */
rw_listener rw_events_new_listener(const rw_engine *engine);

/* Whether any event is held, or is coming again in this frame. */
bool rw_events_are_held(const rw_engine *engine);

/* How many are held from earlier frames, and have not come again. */
uint32_t rw_events_backlog(const rw_engine *engine);

/* Whether a hook of the node that begins now is left over from before a pause, as the `on_ready` of
 * what has just been spawned is. What it emits precedes the pause. */
bool rw_events_is_overdue(const rw_engine *engine, rw_node node);

/* How many are waiting, and a way back to that many. */
uint32_t rw_events_waiting(const rw_engine *engine);
void rw_events_retract(rw_engine *engine, uint32_t count);

/* Whether more than one system reads events. If not, a language need not convert its payloads. */
bool rw_events_are_shared(const rw_engine *engine);

/* Gives one of this frame's events a copy of a payload, for the systems that come later. */
rw_status rw_events_share_payload(rw_engine *engine, uint32_t index, const rw_value *payload);

/* For the runtime. */
void rw_events_init(rw_events *events, const rw_allocator *allocator);
void rw_events_free(rw_events *events, const rw_allocator *allocator);
void rw_events_turn(rw_engine *engine);
void rw_events_clear(rw_engine *engine);

#endif
