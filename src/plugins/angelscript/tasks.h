/* What a body leaves to be called later: timers, subscriptions, and a gameplay test. */
#ifndef RW_PLUGINS_ANGELSCRIPT_TASKS_H
#define RW_PLUGINS_ANGELSCRIPT_TASKS_H

#include "plugins/angelscript/guard.h"

typedef struct rw_as_task {
    double serial; /* what a script's handle holds */
    rw_as_body *body;
    rw_as_function *callback;
    bool is_over;

    rw_as_text *event; /* of a subscription */

    rw_as_thread *thread; /* of a timer's callback that is waiting */
    const double *clock;
    double due, beat;
    double period; /* negative unless it repeats */
} rw_as_task;

/* By rising serial. */
typedef RW_ARRAY(rw_as_task) rw_as_task_list;

typedef struct rw_as_tasks {
    rw_as_task_list timers, subscriptions;
    RW_ARRAY(uint32_t) due;
    rw_as_task test;
    double last_serial;
    double seconds_to_wait; /* as `wait` has just asked */
    bool has_ended_tasks;
} rw_as_tasks;

/* These are for the script that is running. Each false has set the host's problem. */
bool rw_as_start_timer(rw_as_host *host, double seconds, bool repeats, rw_as_function *callback,
                       double *serial);
bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *serial);
bool rw_as_wait(rw_as_host *host, double seconds);
void rw_as_cancel(rw_as_host *host, double serial);

/* Ends those that have been made since that serial. */
void rw_as_cancel_since(rw_as_host *host, double serial);

/* Fires the timers that are due. Those that they start wait for the next frame. */
void rw_as_run_timers(rw_as_host *host);
void rw_as_tell_subscribers(rw_as_host *host, const char *event, rw_as_value payload);

/* Lets go of those that are over, or whose bodies are. It may run destructors. */
void rw_as_drop_tasks(rw_as_host *host);

void rw_as_start_test(rw_as_host *host, const char *path);
bool rw_as_step_test(rw_as_host *host);

#endif
