/* The state of a set of tasks: see tasks.h. */
#ifndef RW_ENGINE_TASKS_STATE_H
#define RW_ENGINE_TASKS_STATE_H

#include "core/base/map.h"
#include "engine/event_bus.h"
#include "engine/tasks/schedule.h"

/* Of a script instance, a module, a test, or a callback in C. It must not move or be freed while it
 * has tasks. Lua declares it too. */
typedef struct rw_owner {
    rw_node node;        /* may be null; its `when_paused` says whether a pause stops the tasks */
    uint32_t first_task; /* the newest; the others follow by `next` */
    bool is_running;     /* its tasks may be called */
    bool is_new;         /* but not yet its timers */
    bool is_held;        /* set by rw_owner_hold */
} rw_owner;

typedef enum rw_task_kind {
    RW_TASK_ENDED,
    RW_TASK_TIMER,
    RW_TASK_SUBSCRIPTION,
} rw_task_kind;

typedef struct rw_task_slot {
    rw_task_kind kind;
    uint32_t generation;
    uint64_t serial;
    rw_owner *owner;
    uint32_t previous, next; /* of the owner; or of those that have ended, or are free */
    void *data;

    uint32_t timer; /* in the schedule */

    const char *event;       /* interned */
    uint32_t earlier, later; /* in the ring of that name's subscriptions */
    rw_listener listener;
    bool ignores_pause;
} rw_task_slot;

typedef struct rw_tasks {
    rw_engine *engine;
    RW_ARRAY(rw_task_slot) slots;
    uint32_t first_ended, first_free;
    uint64_t last_serial;
    rw_schedule schedule;
    uint32_t firing; /* the timer in hand, unless it has ended */
    rw_map rings;    /* from a name to its oldest subscription, or to 0 */
    uint32_t subscription_count;
    uint32_t event, next_subscriber, last_subscriber; /* the delivery in hand */
    bool has_holds;                                   /* a pause has a say in that */
    bool checks_nodes; /* set by a user whose owners' `is_running` does not follow their nodes */
} rw_tasks;

#endif
