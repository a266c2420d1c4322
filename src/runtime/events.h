/* The event bus. What is emitted waits for step 6 of the frame, where the systems of
 * RW_PHASE_EVENTS read it as an array. What they emit in turn waits for the next frame. */
#ifndef RW_RUNTIME_EVENTS_H
#define RW_RUNTIME_EVENTS_H

#include "base/value.h"
#include "rowan/engine.h"

typedef struct rw_event {
    const char *name;        /* equal names in one frame are the same pointer */
    const rw_value *payload; /* may be NULL */
    rw_node target;          /* null for everyone */
    /* A language may keep the payload as an object of its own, and find it again by these. */
    const void *sender;
    uint32_t token;
} rw_event;

typedef struct rw_event_queue {
    RW_ARRAY(rw_event) events;
    rw_arena payloads;
} rw_event_queue;

typedef struct rw_events {
    rw_event_queue waiting, current;
} rw_events;

/* Copies the name and the payload. */
rw_status rw_events_emit(rw_engine *engine, rw_event event);

/* Those of this frame, in the order they were emitted. They live until the next frame. */
const rw_event *rw_events_current(const rw_engine *engine, uint32_t *count);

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
