#include "engine/events.h"

#include "engine/languages.h"
#include "engine/state.h"

#include <math.h>

enum {
    MOST_WAITING = 4000000,
};

void rw_events_init(rw_event_bus *events, const rw_allocator *allocator) {
    events->waiting.payloads.allocator = allocator;
    events->current.payloads.allocator = allocator;
    events->held.payloads.allocator = allocator;
    events->returned_payloads.allocator = allocator;
    events->hold_start = events->earlier_hold_start = 1;
}

void rw_events_free(rw_event_bus *events, const rw_allocator *allocator) {
    rw_event_queue *queues[] = {&events->waiting, &events->current, &events->held};
    for (size_t i = 0; i < RW_COUNT(queues); i++) {
        rw_array_free(allocator, &queues[i]->events);
        rw_arena_free(&queues[i]->payloads);
    }
    rw_arena_free(&events->returned_payloads);
    rw_array_free(allocator, &events->read);
}

static rw_status add(rw_engine *engine, rw_event_queue *queue, rw_queued_event event) {
    if (queue->events.count >= MOST_WAITING)
        return RW_LIMIT;
    if (!rw_array_reserve(rw_engine_allocator(engine), &queue->events, queue->events.count + 1))
        return RW_NO_MEMORY;
    if (event.payload) {
        event.payload = rw_value_copy(&queue->payloads, event.payload);
        if (!event.payload)
            return RW_NO_MEMORY;
    }
    event.name = rw_intern_text(&engine->world->ecs.strings, event.name);
    if (!event.name)
        return RW_NO_MEMORY;
    queue->events.items[queue->events.count++] = event;
    return RW_OK;
}

static bool pause_is_new(const rw_engine *engine) {
    return engine->time.paused && engine->pause.frame == engine->time.frame;
}

bool rw_events_is_overdue(const rw_engine *engine, rw_node node) {
    return pause_is_new(engine) && !rw_node_when_paused(engine->world, node);
}

/* Nodes that die in the frame in which a pause began were, as a rule, destroyed before it. */
rw_status rw_events_queue(rw_engine *engine, rw_queued_event event) {
    event.precedes_pause |= !engine->time.paused || !engine->pause.is_wanted ||
                            (pause_is_new(engine) && engine->dying_count > 0);
    rw_status status = add(engine, &engine->events.waiting, event);
    return status == RW_LIMIT ? rw_engine_fail(engine, status, "too many events are waiting")
                              : status;
}

static rw_status emit(rw_engine *engine, rw_node target, const char *name,
                      const rw_value *payload) {
    if (!name)
        return rw_engine_fail(engine, RW_INVALID, "an event needs a name");
    rw_status status = rw_engine_check_value(engine, payload);
    return status == RW_OK
               ? rw_events_queue(engine, (rw_queued_event){name, payload, .target = target})
               : status;
}

rw_status rw_event_emit(rw_engine *engine, const char *name, const rw_value *payload) {
    return emit(engine, (rw_node){0}, name, payload);
}

rw_status rw_event_emit_to(rw_engine *engine, rw_node target, const char *name,
                           const rw_value *payload) {
    return rw_node_is_valid(engine->world, target) ? emit(engine, target, name, payload)
                                                   : rw_engine_fail_dead(engine);
}

static void cut(rw_engine *engine, rw_event_queue *queue, uint32_t count) {
    while (queue->events.count > count)
        rw_intern_release(&engine->world->ecs.strings,
                          queue->events.items[--queue->events.count].name);
    if (count == 0)
        rw_arena_reset(&queue->payloads);
}

const rw_queued_event *rw_events_current(const rw_engine *engine, uint32_t *count) {
    *count = engine->events.current.events.count;
    return engine->events.current.events.items;
}

/* A listener that has missed one event of a hold misses all that follow, so that they stay in
 * order. So one number says what it is owed, and that number lapses once the hold has come again.
 */
bool rw_events_admit(rw_engine *engine, uint32_t index, rw_listener *listener, bool is_paused) {
    rw_event_bus *events = &engine->events;
    rw_queued_event *event = &events->current.events.items[index];
    bool is_behind = listener->missed >= events->hold_start;
    bool has_missed_it =
        listener->missed >= events->earlier_hold_start && listener->missed <= event->earlier_serial;
    if (event->earlier_serial > 0 && !is_behind && !has_missed_it &&
        listener->heard >= event->put_off_serial)
        return false;
    if (!is_paused && !is_behind) {
        listener->heard = fmax(listener->heard, event->put_off_serial);
        return true;
    }
    if (is_paused && !event->precedes_pause && !event->outlasts_pause)
        return false;
    if (!is_behind)
        listener->missed = event->serial;
    event->is_held = events->has_holds = true;
    events->is_awaited |= !is_paused;
    return false;
}

rw_event rw_events_at(const rw_engine *engine, uint32_t index) {
    const rw_queued_event *event = &engine->events.current.events.items[index];
    bool has_payload = event->payload && event->payload->kind != RW_VALUE_NULL;
    return (rw_event){event->name, has_payload ? event->payload : NULL, event->target};
}

static void read_for(rw_engine *engine, rw_system *system) {
    rw_event_bus *events = &engine->events;
    bool is_paused = engine->time.paused && !system->def.when_paused;
    events->read.count = 0;
    if (!rw_array_reserve(rw_engine_allocator(engine), &events->read,
                          events->current.events.count)) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "out of memory for the events of the system '%s'", system->def.name);
        return;
    }
    for (uint32_t i = 0; i < events->current.events.count; i++) {
        rw_event event = rw_events_at(engine, i);
        if ((rw_node_is_null(event.target) || rw_node_is_valid(engine->world, event.target)) &&
            rw_events_admit(engine, i, &system->listener, is_paused))
            events->read.items[events->read.count++] = event;
    }
}

rw_events rw_engine_events(rw_engine *engine) {
    rw_event_bus *events = &engine->events;
    uint32_t system = engine->running_systems[RW_PHASE_EVENTS];
    if (system == 0)
        return (rw_events){0};
    if (events->reader != system)
        read_for(engine, &engine->systems[RW_PHASE_EVENTS].items[system - 1]);
    events->reader = system;
    return (rw_events){events->read.items, events->read.count};
}

rw_listener rw_events_new_listener(const rw_engine *engine) {
    return (rw_listener){.heard = engine->time.paused ? engine->events.last_serial : 0};
}

bool rw_events_are_held(const rw_engine *engine) {
    const rw_event_bus *events = &engine->events;
    return events->has_returns || events->has_holds || events->held.events.count > 0;
}

uint32_t rw_events_backlog(const rw_engine *engine) {
    return engine->events.held.events.count;
}

uint32_t rw_events_waiting(const rw_engine *engine) {
    return engine->events.waiting.events.count;
}

void rw_events_retract(rw_engine *engine, uint32_t count) {
    cut(engine, &engine->events.waiting, count);
}

bool rw_events_are_shared(const rw_engine *engine) {
    uint32_t readers = engine->systems[RW_PHASE_EVENTS].count;
    for (uint32_t i = 0; i < engine->languages.count; i++)
        readers -= engine->languages.items[i]->is_idle;
    return readers > 1 || engine->tasks.subscription_count > 0;
}

rw_status rw_events_share_payload(rw_engine *engine, uint32_t index, const rw_value *payload) {
    rw_event_queue *queue = &engine->events.current;
    queue->events.items[index].payload = rw_value_copy(&queue->payloads, payload);
    return queue->events.items[index].payload ? RW_OK : RW_NO_MEMORY;
}

static void keep_held(rw_engine *engine) {
    rw_event_bus *events = &engine->events;
    for (uint32_t i = 0; i < events->current.events.count; i++) {
        rw_queued_event event = events->current.events.items[i];
        if (!event.is_held)
            continue;
        event.is_held = false;
        event.earlier_serial = event.serial;
        if (!events->turned_paused)
            event.put_off_serial = 0;
        rw_status status = add(engine, &events->held, event);
        if (status != RW_OK) {
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "the pause cannot hold the event '%.100s': %s", event.name,
                      rw_status_text(status));
            return;
        }
    }
}

/* Without the memory for that, they stay held. */
static bool return_held(rw_engine *engine) {
    rw_event_bus *events = &engine->events;
    uint32_t count = events->held.events.count;
    uint32_t others = events->current.events.count;
    if (!rw_array_reserve(rw_engine_allocator(engine), &events->current.events, count + others))
        return false;
    rw_queued_event *items = events->current.events.items;
    memmove(items + count, items, others * sizeof *items);
    memcpy(items, events->held.events.items, count * sizeof *items);
    events->current.events.count += count;
    events->held.events.count = 0;
    events->returned_payloads = events->held.payloads;
    events->held.payloads = (rw_arena){.allocator = events->returned_payloads.allocator};
    events->earlier_hold_start = events->hold_start;
    events->hold_start = events->last_serial + 1;
    events->is_awaited = false;
    return true;
}

void rw_events_turn(rw_engine *engine) {
    rw_event_bus *events = &engine->events;
    if (events->has_holds)
        keep_held(engine);
    if (events->has_returns)
        rw_arena_free(&events->returned_payloads);
    cut(engine, &events->current, 0);
    rw_event_queue emptied = events->current;
    events->current = events->waiting;
    events->waiting = emptied;
    events->has_holds = false;
    events->reader = 0;
    events->has_returns = events->held.events.count > 0 &&
                          (!engine->time.paused || events->is_awaited) && return_held(engine);
    events->turned_paused = engine->time.paused;
    for (uint32_t i = 0; i < events->current.events.count; i++) {
        rw_queued_event *event = &events->current.events.items[i];
        event->serial = ++events->last_serial;
        if (events->turned_paused && event->precedes_pause && event->earlier_serial == 0)
            event->put_off_serial = event->serial;
        if (events->turned_paused && event->put_off_serial > 0)
            event->is_held = events->has_holds = true;
    }
}

void rw_events_clear(rw_engine *engine) {
    rw_event_bus *events = &engine->events;
    cut(engine, &events->waiting, 0);
    cut(engine, &events->current, 0);
    cut(engine, &events->held, 0);
    events->hold_start = events->earlier_hold_start = events->last_serial + 1;
    events->has_holds = events->is_awaited = false;
}
