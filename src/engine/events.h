/* The event bus, as the frame and the languages use it.
 *
 * For the listeners that it stops, a pause holds the events that were emitted before it, and those
 * that ask to outlast it. When it ends they come again, ahead of the rest, for those listeners. */
#ifndef RW_ENGINE_EVENTS_H
#define RW_ENGINE_EVENTS_H

#include "engine/event_bus.h"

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

/* For the engine. */
void rw_events_init(rw_event_bus *events, const rw_allocator *allocator);
void rw_events_free(rw_event_bus *events, const rw_allocator *allocator);
void rw_events_turn(rw_engine *engine);
void rw_events_clear(rw_engine *engine);

/* One of this frame's, as C is given it. */
rw_event rw_events_at(const rw_engine *engine, uint32_t index);

#endif
