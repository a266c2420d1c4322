/* Runs script code within its limits of time, memory and depth, and reports its faults. */
#ifndef RW_SCRIPT_ANGELSCRIPT_GUARD_H
#define RW_SCRIPT_ANGELSCRIPT_GUARD_H

#include "rowan/extend/diagnostics.h"
#include "script/angelscript/bodies.h"
#include "script/angelscript/problems.h"
#include "script/angelscript/values.h"

/* False once a limit has been passed. */
bool rw_as_look(rw_as_host *host);

/* Whose code is running; NULL if nobody's is. */
rw_as_body *rw_as_current(const rw_as_host *host);

/* A fault is reported, stops the body, and gives false. */
bool rw_as_run(rw_as_host *host, rw_as_body *body, rw_as_job *job, bool may_wait);

/* The same for a function of the body. Missing arguments are nil, and `result` may be NULL. */
bool rw_as_call(rw_as_host *host, rw_as_body *body, rw_as_function *function, rw_as_object *object,
                const rw_as_value *arguments, int count, rw_as_value *result);

/* The same, but with a `thread` the function may wait, which sets that. */
bool rw_as_call_or_wait(rw_as_host *host, rw_as_body *body, rw_as_function *function,
                        rw_as_object *object, const rw_as_value *arguments, int count,
                        rw_as_value *result, rw_as_thread **thread);

/* Goes on with a function that waits, or for a NULL `*thread` begins one without parameters. */
bool rw_as_resume(rw_as_host *host, rw_as_body *body, rw_as_function *function,
                  rw_as_thread **thread, rw_as_value *result);

/* Whether the code that is running may wait. */
bool rw_as_may_wait(const rw_as_host *host);

/* Between these two, destructors may run, within the limits and on nobody's behalf. */
void rw_as_begin_cleanup(rw_as_host *host);
void rw_as_end_cleanup(rw_as_host *host);

/* Collects garbage if enough has piled up, or after a script has been stopped for its memory. */
void rw_as_tend_memory(rw_as_host *host);

/* Reports a fault and stops the body; a fatal one stops every instance of its file. */
void rw_as_fail(rw_as_host *host, rw_as_body *body, const rw_as_fault *fault, bool is_fatal);

/* Reports something once. `code` is whose it is, or NULL. */
void rw_as_tell(rw_as_host *host, const rw_as_code *code, rw_severity severity, rw_location place,
                const char *format, ...) RW_PRINTF(5, 6);

/* Reports the host's problem at the line that is running. */
void rw_as_tell_here(rw_as_host *host, rw_severity severity);

#endif
