/* What a body leaves to be called later: timers, subscriptions, calls that wait, and a gameplay
 * test. */
#ifndef RW_SCRIPT_ANGELSCRIPT_TASKS_H
#define RW_SCRIPT_ANGELSCRIPT_TASKS_H

#include "script/angelscript/guard.h"

/* These are for the script that is running. Each false has set the host's problem. */
bool rw_as_start_timer(rw_as_host *host, double seconds, bool repeats, rw_as_function *callback,
                       double *handle);
bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *handle);
bool rw_as_wait(rw_as_host *host, double seconds);

/* Makes the script that is running wait for a function that it has called, and that waits. */
void rw_as_await(rw_as_host *host, rw_as_task callee);

void rw_as_run_timers(rw_as_host *host);

/* Lets go of those that are over, or whose bodies are. It may run destructors. */
void rw_as_drop_tasks(rw_as_host *host);

/* As an rw_language has them. */
void rw_as_start_test(void *user, const char *path);
double rw_as_resume_test(void *user);

#endif
