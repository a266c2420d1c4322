/* When timers are due.
 *
 * A timer's clock runs only while its owner does, so a hold neither uses up its time nor saves up
 * beats. What a callback schedules counts from when the callback was due, not from the frame that
 * got to it, so a timer, or a chain of timers or waits, fires as often at any frame rate. */
#ifndef RW_ENGINE_TASKS_SCHEDULE_H
#define RW_ENGINE_TASKS_SCHEDULE_H

#include "rowan/extend/memory.h"
#include "rowan/time.h"

/* Thirty sixtieths add up to a little under a half. */
#define RW_TIMER_SLACK 1e-7

typedef struct rw_timing {
    double seconds;
    bool repeats;
    rw_node node;       /* its `when_paused` says whether a pause stops the timer; may be null */
    bool ignores_pause; /* whatever the node says */
    bool is_held;       /* as rw_schedule_hold */
    uint32_t key;       /* for the caller */
} rw_timing;

typedef enum rw_timer_queue {
    RW_TIMERS_COUNTING,
    RW_TIMERS_DUE,
    RW_TIMERS_DUE_IN_PAUSE,
    RW_TIMERS_NEXT_FRAME, /* due, but prompt or deferred while callbacks were being fired */
    RW_TIMER_QUEUE_COUNT,
} rw_timer_queue;

/* Start one zeroed, with its first three. A timer's id is never 0. */
typedef struct rw_schedule {
    const rw_time *time;
    const rw_world *world;
    const rw_allocator *allocator;
    RW_ARRAY(struct rw_timer_slot) slots;
    uint32_t first_free;
    RW_ARRAY(uint32_t) queues[RW_TIMER_QUEUE_COUNT]; /* binary heaps */
    uint64_t last_serial;
    uint64_t taken_in, taken_in_pause; /* the frames in which those that are due were last queued */
    bool is_firing;
    double fired_at; /* when the timer that is firing was due */
} rw_schedule;

/* 0 when memory runs out. */
uint32_t rw_schedule_add(rw_schedule *timers, rw_timing def);

/* Every timer ends with this, once. Its id may then be given to another. */
void rw_schedule_remove(rw_schedule *timers, uint32_t id);

/* Stops or starts its clock, as its owner stops or starts taking part. */
void rw_schedule_hold(rw_schedule *timers, uint32_t id, bool is_held);

uint32_t rw_schedule_key(const rw_schedule *timers, uint32_t id);

/* Once a frame, the caller takes each timer that is due, until this gives 0. Those that are
 * scheduled meanwhile with no delay wait for the next frame. For each, it ends the timer or calls
 * one of the three below. */
uint32_t rw_schedule_next(rw_schedule *timers);

/* The owner is not ready yet. */
void rw_schedule_defer(rw_schedule *timers, uint32_t id);

/* The callback waits. */
void rw_schedule_wait(rw_schedule *timers, uint32_t id, double seconds);

/* The callback has returned. False if the timer does not repeat. */
bool rw_schedule_repeat(rw_schedule *timers, uint32_t id);

void rw_schedule_free(rw_schedule *timers);

#endif
