#include "runtime/events.h"

#include "runtime/state.h"

enum {
    MOST_WAITING = 4000000,
};

void rw_events_init(rw_events *events, const rw_allocator *allocator) {
    events->waiting.payloads.allocator = allocator;
    events->current.payloads.allocator = allocator;
}

void rw_events_free(rw_events *events, const rw_allocator *allocator) {
    rw_array_free(allocator, &events->waiting.events);
    rw_array_free(allocator, &events->current.events);
    rw_arena_free(&events->waiting.payloads);
    rw_arena_free(&events->current.payloads);
}

rw_status rw_events_emit(rw_engine *engine, rw_event event) {
    rw_event_queue *queue = &engine->events.waiting;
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

static void cut(rw_engine *engine, rw_event_queue *queue, uint32_t count) {
    while (queue->events.count > count)
        rw_intern_release(&engine->world->ecs.strings,
                          queue->events.items[--queue->events.count].name);
    if (count == 0)
        rw_arena_reset(&queue->payloads);
}

const rw_event *rw_events_current(const rw_engine *engine, uint32_t *count) {
    *count = engine->events.current.events.count;
    return engine->events.current.events.items;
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
    return readers > 1;
}

rw_status rw_events_share_payload(rw_engine *engine, uint32_t index, const rw_value *payload) {
    rw_event_queue *queue = &engine->events.current;
    queue->events.items[index].payload = rw_value_copy(&queue->payloads, payload);
    return queue->events.items[index].payload ? RW_OK : RW_NO_MEMORY;
}

void rw_events_turn(rw_engine *engine) {
    rw_events *events = &engine->events;
    cut(engine, &events->current, 0);
    rw_event_queue emptied = events->current;
    events->current = events->waiting;
    events->waiting = emptied;
}

void rw_events_clear(rw_engine *engine) {
    cut(engine, &engine->events.waiting, 0);
}
