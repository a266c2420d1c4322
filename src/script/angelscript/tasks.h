/* What a body leaves to be called later: timers, subscriptions, calls that wait, and a gameplay
 * test. */
#ifndef RW_SCRIPT_ANGELSCRIPT_TASKS_H
#define RW_SCRIPT_ANGELSCRIPT_TASKS_H

#include "engine/events.h"
#include "engine/tasks/schedule.h"
#include "script/angelscript/guard.h"

typedef struct rw_as_task {
    double serial; /* what a script's handle holds */
    rw_as_body *body;
    rw_as_function *callback;
    bool is_over;

    rw_as_text *event; /* of a subscription, as is the next */
    rw_listener listener;

    rw_as_thread *thread; /* of a function that is waiting */
    double awaited;       /* the call that it is waiting for, or 0 */
    void *destination;    /* of a call: the Value on its caller's stack that takes the result */
    uint32_t timer;       /* in the schedule, where its key is the serial */
} rw_as_task;

/* By rising serial. */
typedef RW_ARRAY(rw_as_task) rw_as_task_list;

typedef struct rw_as_tasks {
    rw_as_task_list timers, subscriptions, calls;
    rw_schedule schedule;
    rw_as_task test;
    double test_due; /* in real time */
    double last_serial;
    double seconds_to_wait; /* as `wait` has just asked */
    double awaited; /* the call that has just begun to wait, until its caller's task takes it */
    bool has_ended_tasks;
    bool has_new_holds; /* some instance has begun or ceased to take part */
} rw_as_tasks;

/* These are for the script that is running. Each false has set the host's problem. */
bool rw_as_start_timer(rw_as_host *host, double seconds, bool repeats, rw_as_function *callback,
                       double *serial);
bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *serial);
bool rw_as_wait(rw_as_host *host, double seconds);
void rw_as_cancel(rw_as_host *host, double serial);

/* Makes the script that is running wait for a function that it has called, and that waits. */
void rw_as_await(rw_as_host *host, rw_as_task callee);

/* Ends those that have been made since that serial. */
void rw_as_cancel_since(rw_as_host *host, double serial);

/* Stops the timers of the instances that take no part, and starts those of the others. */
void rw_as_hold_timers(rw_as_host *host);

/* Fires the timers that are due. Those that they start wait for the next frame. */
void rw_as_run_timers(rw_as_host *host);
void rw_as_tell_subscribers(rw_as_host *host, uint32_t event, const char *name,
                            rw_as_value payload);

/* Lets go of those that are over, or whose bodies are. It may run destructors. */
void rw_as_drop_tasks(rw_as_host *host);

void rw_as_start_test(rw_as_host *host, const char *path);
bool rw_as_step_test(rw_as_host *host);

#endif
