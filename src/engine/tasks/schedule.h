/* When scripts' timers are due. Each language has a schedule, and keeps the callbacks itself.
 *
 * A timer's clock runs only while its owner does, so a hold neither uses up its time nor saves up
 * beats. What a callback schedules counts from when the callback was due, not from the frame that
 * got to it, so a chain of timers or waits does not drift with the frame rate. */
#ifndef RW_ENGINE_TIMERS_H
#define RW_ENGINE_TIMERS_H

#include "rowan/engine.h"
#include "rowan/extend/memory.h"

/* Thirty sixtieths add up to a little under a half. */
#define RW_TIMER_SLACK 1e-7

typedef struct rw_timer_def {
    double seconds;
    bool repeats;
    rw_node node;       /* its `when_paused` says whether a pause stops the timer; may be null */
    bool ignores_pause; /* whatever the node says */
    bool is_held;       /* as rw_timer_hold */
    double key;         /* for the language */
} rw_timer_def;

typedef enum rw_timer_queue {
    RW_TIMERS_COUNTING,
    RW_TIMERS_DUE,
    RW_TIMERS_DUE_IN_PAUSE,
    RW_TIMERS_NEXT_FRAME, /* due already, but scheduled while callbacks were being fired */
    RW_TIMER_QUEUE_COUNT,
} rw_timer_queue;

/* Start one zeroed, with its engine and allocator. A timer's id is never 0. */
typedef struct rw_timers {
    const rw_engine *engine;
    const rw_allocator *allocator;
    RW_ARRAY(struct rw_timer) slots;
    uint32_t first_free;
    RW_ARRAY(uint32_t) queues[RW_TIMER_QUEUE_COUNT]; /* binary heaps */
    uint64_t last_serial;
    uint64_t taken_in, taken_in_pause; /* the frames in which those that are due were last queued */
    bool is_firing;
    double fired_at; /* when the timer that is firing was due */
} rw_timers;

/* 0 when memory runs out. */
uint32_t rw_timer_start(rw_timers *timers, rw_timer_def def);

/* Every timer ends with this, once. Its id may then be given to another. */
void rw_timer_end(rw_timers *timers, uint32_t id);

/* Stops or starts its clock, as its owner stops or starts taking part. */
void rw_timer_hold(rw_timers *timers, uint32_t id, bool is_held);

double rw_timer_key(const rw_timers *timers, uint32_t id);

/* Once a frame, a language takes each timer that is due, until this gives 0. Those that are
 * scheduled meanwhile wait for the next frame. For each, it ends the timer or calls one of the
 * three below. */
uint32_t rw_timers_next(rw_timers *timers);

/* The owner is not ready yet. */
void rw_timer_defer(rw_timers *timers, uint32_t id);

/* The callback waits. */
void rw_timer_wait(rw_timers *timers, uint32_t id, double seconds);

/* The callback has returned. False if the timer does not repeat. */
bool rw_timer_repeat(rw_timers *timers, uint32_t id);

void rw_timers_free(rw_timers *timers);

#endif
