/* The event bus, as the frame and the languages use it.
 *
 * For the listeners that it stops, a pause holds the events that were emitted before it, and those
 * that ask to outlast it. When it ends they come again, ahead of the rest, for those listeners. */
#ifndef RW_ENGINE_EVENTS_H
#define RW_ENGINE_EVENTS_H

#include "rowan/extend/events.h"
#include "rowan/extend/memory.h"
#include "rowan/extend/value.h"

/* What the bus knows of one subscription or `on_event`. */
typedef struct rw_listener {
    double missed; /* the serial of the first event that is held for it */
    double heard;  /* that of the last that it has had, or has come too late for */
} rw_listener;

typedef struct rw_event_queue {
    RW_ARRAY(rw_queued_event) events;
    rw_arena payloads;
} rw_event_queue;

typedef struct rw_event_bus {
    rw_event_queue waiting, current, held;
    rw_arena returned_payloads; /* of the current events that have been held */
    double last_serial;
    double hold_start, earlier_hold_start; /* the first serials that `held` may have, and had */
    bool turned_paused;
    bool has_returns, has_holds; /* among the current events */
    bool is_awaited;             /* a listener that runs has events in `held` */

    RW_ARRAY(rw_event) read; /* what rw_engine_events has given */
    uint32_t reader;         /* to which system, from 1; 0 if to none in this frame */
} rw_event_bus;

/* Whether a listener gets this frame's event `index` now. Ask for each listener that takes part,
 * before calling it. This is true, and need not
 * be asked, while the game is not paused and rw_events_are_held is false. */
bool rw_events_admit(rw_engine *engine, uint32_t index, rw_listener *listener, bool is_paused);

/* For one that begins to listen now. It is all zeros unless the game is paused. */
rw_listener rw_events_new_listener(const rw_engine *engine);

/* Whether any event is held, or is coming again in this frame. */
bool rw_events_are_held(const rw_engine *engine);

/* Whether a hook of the node that begins now is left over from before a pause, as the `on_ready` of
 * what has just been spawned is. What it emits precedes the pause. */
bool rw_events_is_overdue(const rw_engine *engine, rw_node node);

/* How many are waiting, and a way back to that many. */
uint32_t rw_events_waiting(const rw_engine *engine);
void rw_events_retract(rw_engine *engine, uint32_t count);

/* Whether any but one language reads events. If not, a language need not convert its payloads. */
bool rw_events_are_shared(const rw_engine *engine);

/* Gives one of this frame's events a copy of a payload, for the other readers. */
rw_status rw_events_share_payload(rw_engine *engine, uint32_t index, const rw_value *payload);

/* For the runtime. */
void rw_events_init(rw_event_bus *events, const rw_allocator *allocator);
void rw_events_free(rw_event_bus *events, const rw_allocator *allocator);
void rw_events_turn(rw_engine *engine);
void rw_events_clear(rw_engine *engine);

/* One of this frame's, as C is given it. */
rw_event rw_events_at(const rw_engine *engine, uint32_t index);

#endif
