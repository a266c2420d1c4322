/* Events: named messages between C, Lua and AngelScript. Part of librowan.
 *
 * What is emitted waits for RW_PHASE_EVENTS, and what is emitted there waits for the next frame.
 * C's subscribers are called first, and then the systems of that phase run, scripts among them.
 *
 * A pause holds the events that were emitted before it for the listeners that it stops, and gives
 * them those when it ends, in order. A node in one may be dead by then. Events that are emitted
 * during a pause reach only the listeners that run. A scene switch drops all that wait or are held.
 */
#ifndef ROWAN_EVENTS_H
#define ROWAN_EVENTS_H

#include "rowan/engine.h"
#include "rowan/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_event {
    const char *name;
    const rw_value *payload; /* NULL for none */
    rw_node target;          /* null for an event to all */
} rw_event;

typedef struct rw_events {
    const rw_event *items;
    uint32_t count;
} rw_events;

/* Copies the name and the payload, which may be NULL. RW_LIMIT if millions are waiting. */
rw_status rw_event_emit(rw_engine *engine, const char *name, const rw_value *payload);

/* The same, for the `on_event` of one node's scripts and for rw_engine_events. */
rw_status rw_event_emit_to(rw_engine *engine, rw_node target, const char *name,
                           const rw_value *payload);

/* This frame's events for the system of RW_PHASE_EVENTS that asks; none anywhere else. They live
 * until it returns. Each system is a listener, which a pause stops unless it is `when_paused`.
 * It still runs then, and should still ask, so that the engine holds what it is owed. */
rw_events rw_engine_events(rw_engine *engine);

/* Zero is none. It is safe to keep one that has ended. */
typedef struct rw_subscription {
    uint64_t id;
} rw_subscription;

/* The event lives until it returns. */
typedef void rw_event_callback(rw_engine *engine, const rw_event *event, void *user);

typedef struct rw_subscription_def {
    const char *name;
    rw_event_callback *callback;
    void *user;
    rw_node owner;    /* may be null; as a timer's: see rowan/timers.h */
    bool when_paused; /* a pause does not stop it, whatever its owner says */
} rw_subscription_def;

/* Calls back for each event of that name to all, in the order of subscription. It misses those that
 * come while its owner is inactive or detached. `subscription` may be NULL. */
rw_status rw_event_subscribe(rw_engine *engine, const rw_subscription_def *def,
                             rw_subscription *subscription);
void rw_subscription_cancel(rw_engine *engine, rw_subscription subscription);

#ifdef __cplusplus
}
#endif

#endif
