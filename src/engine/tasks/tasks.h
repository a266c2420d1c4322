/* Tasks: the timers and subscriptions that code leaves to be called later, and who owns them.
 *
 * C and each language have a set. The set says which task is to be called next, and when one has
 * ended; its user keeps the callbacks, by id or in `data`, and calls them. So nothing here runs
 * script code, and Lua can reach all of it through the FFI. */
#ifndef RW_ENGINE_TASKS_TASKS_H
#define RW_ENGINE_TASKS_TASKS_H

#include "engine/events.h"
#include "engine/tasks/state.h"

/* An id is never 0, and is used again. A handle adds a multiple of this to it, and so names one
 * task for good. It is a double, which every language can hold. */
enum {
    RW_MOST_TASKS = 1 << 26,
};

static inline rw_task_slot *rw_task_at(const rw_tasks *tasks, uint32_t id) {
    return &tasks->slots.items[id - 1];
}

static inline uint32_t rw_task_id(double handle) {
    return (uint32_t)((uint64_t)handle % RW_MOST_TASKS);
}

void rw_tasks_init(rw_tasks *tasks, rw_engine *engine, const rw_allocator *allocator);
void rw_tasks_free(rw_tasks *tasks);

/* These give a handle, or 0 when memory runs out. */
double rw_tasks_add_timer(rw_tasks *tasks, rw_owner *owner, double seconds, bool repeats,
                          bool ignores_pause);
double rw_tasks_subscribe(rw_tasks *tasks, rw_owner *owner, const char *name, bool ignores_pause);

/* Any number will do: only the handle of a task that has not ended has an effect. */
void rw_tasks_cancel(rw_tasks *tasks, double handle);

/* Ends those that have been made since `last_serial` was this. */
void rw_tasks_cancel_since(rw_tasks *tasks, uint64_t serial);

/* Takes a task that has ended, so that its callback can be let go. Its `data` can be read until the
 * next task is made. 0 if there is none. */
uint32_t rw_tasks_take_ended(rw_tasks *tasks);

/* Once a frame, take each timer that is due until this gives 0, and call it. Then say whether it
 * has returned, with a negative number, or for how many seconds it waits. False if it has ended. */
uint32_t rw_tasks_next_timer(rw_tasks *tasks);
bool rw_tasks_conclude_timer(rw_tasks *tasks, double wait);

/* For one of this frame's events, take each subscription that gets it until that gives 0. Those
 * that are made meanwhile do not. The first is false if there is none to take. */
bool rw_tasks_begin_event(rw_tasks *tasks, uint32_t index);
uint32_t rw_tasks_next_subscriber(rw_tasks *tasks);

/* Ends all its tasks. */
void rw_owner_release(rw_tasks *tasks, rw_owner *owner);

/* Stops or starts the clocks of its timers. */
void rw_owner_hold(rw_tasks *tasks, rw_owner *owner, bool is_held);

/* Gives its tasks to one that has none. */
void rw_owner_hand_over(rw_tasks *tasks, rw_owner *owner, rw_owner *heir);

#endif
