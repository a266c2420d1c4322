#include "script/angelscript/guard.h"
#include "engine/events.h"

#include <stdio.h>
#include <string.h>

enum {
    STEPS_BETWEEN_LOOKS = 100,
    STEPS_WHEN_SLOW = 2,
    LEAST_GARBAGE = 1 << 20,
};

static const double slow_steps = 0.005; /* seconds between two looks */

rw_as_body *rw_as_current(const rw_as_host *host) {
    return host->guard.depth > 0 ? host->guard.levels[host->guard.depth - 1].body : NULL;
}

/* Reports */

static void tell(rw_as_host *host, const rw_as_code *code, rw_severity severity, rw_location place,
                 const char *message, bool is_distinct) {
    bool is_tried = code && code == host->guard.on_trial;
    bool fails_trial = is_tried && severity == RW_ERROR;
    host->guard.trial_has_failed |= fails_trial;
    char whole[4 * RW_AS_MESSAGE_SIZE];
    snprintf(whole, sizeof whole, "%s%s", message,
             fails_trial ? "; the old code keeps running" : "");
    rw_host_report(&host->shared, severity, place, whole, is_distinct || !place.column, !is_tried);
}

void rw_as_tell(rw_as_host *host, const rw_as_code *code, rw_severity severity, rw_location place,
                const char *format, ...) {
    char message[3 * RW_AS_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    tell(host, code, severity, place, message, false);
}

static rw_location location_of(const rw_as_fault *fault, const char *otherwise) {
    if (!fault->file[0] || fault->line <= 0)
        return (rw_location){otherwise, otherwise != NULL, 0};
    return (rw_location){fault->file, (uint32_t)fault->line, (uint32_t)fault->column};
}

/* A line that carries on may go on to name another missing file. */
void rw_as_tell_here(rw_as_host *host, rw_severity severity) {
    rw_as_fault here;
    rw_as_machine_locate(&here);
    tell(host, NULL, severity, location_of(&here, NULL), host->problem, severity == RW_ERROR);
}

void rw_as_fail(rw_as_host *host, rw_as_body *body, const rw_as_fault *fault, bool is_fatal) {
    rw_script_file *file = body->code->file;
    const char *name = rw_node_name(host->world, body->node);
    rw_as_tell(host, body->code, RW_ERROR, location_of(fault, file->shown), "%s%.200s%s%s%s%s%s",
               *name ? "node '" : "", name, *name ? "': " : "", fault->message,
               *fault->callers ? " (called from " : "", fault->callers, *fault->callers ? ")" : "");
    rw_as_body_stop(host, body, is_fatal && body->code != host->guard.on_trial);
}

/* Limits */

static void collect(rw_as_host *host) {
    rw_as_guard *guard = &host->guard;
    if (guard->is_collecting)
        return;
    guard->is_collecting = true;
    rw_as_machine_collect(host->machine);
    rw_as_collect_tables(host);
    guard->is_collecting = false;
    guard->next_collection = 2 * host->heap->used + LEAST_GARBAGE;
}

static void look_at_memory(rw_as_host *host) {
    rw_as_heap *heap = host->heap;
    if (!heap->refused && heap->used > heap->limit)
        collect(host);
    if (!heap->refused &&
        (heap->used <= heap->limit || host->guard.is_collecting || !rw_as_current(host)))
        return;
    /* What a stopped script has left behind is not held against the others. */
    size_t allowance = rw_engine_settings(host->engine)->script_bytes;
    heap->refused = false;
    heap->limit = heap->used + allowance / 4 > allowance ? heap->used + allowance / 4 : allowance;
    host->guard.next_collection = 0;
    host->guard.tripped_depth = host->guard.depth;
    snprintf(host->guard.trip_message, sizeof host->guard.trip_message,
             "scripts hold more than their limit of %g MiB of memory", (double)allowance / 0x1p20);
}

/* A short call that a long one has made is not to blame. */
static void look_at_clocks(rw_as_host *host, double now) {
    rw_as_guard *guard = &host->guard;
    double limit = rw_engine_settings(host->engine)->script_seconds;
    int culprit = 1;
    for (int i = 0; i < guard->depth; i++) {
        if (guard->levels[i].started < 0)
            guard->levels[i].started = now;
        else if (now - guard->levels[i].started > limit / 2)
            culprit = i + 1;
    }
    if (now - guard->levels[0].started <= limit)
        return;
    guard->tripped_depth = culprit;
    snprintf(guard->trip_message, sizeof guard->trip_message,
             "the script has run for more than %g s without returning", limit);
}

bool rw_as_look(rw_as_host *host) {
    rw_as_guard *guard = &host->guard;
    if (guard->is_closing || guard->depth == 0)
        return false;
    double now = rw_engine_work_clock(host->engine);
    bool was_slow = guard->levels[0].started >= 0 && now - guard->last_look > slow_steps;
    guard->last_look = now;
    if (!guard->tripped_depth)
        look_at_clocks(host, now);
    if (!guard->tripped_depth)
        look_at_memory(host);
    guard->countdown = guard->tripped_depth ? 0 : was_slow ? STEPS_WHEN_SLOW : STEPS_BETWEEN_LOOKS;
    return !guard->tripped_depth;
}

/* True if the call that ends is the one that has passed a limit. */
static bool ascend(rw_as_guard *guard) {
    bool is_culprit = guard->tripped_depth == guard->depth--;
    if (!is_culprit)
        return false;
    guard->tripped_depth = 0;
    for (int i = 0; i < guard->depth; i++)
        guard->levels[i].started = -1;
    return true;
}

void rw_as_begin_cleanup(rw_as_host *host) {
    host->shared.language.depth++;
    host->guard.levels[host->guard.depth++] = (rw_as_level){.started = -1};
}

void rw_as_end_cleanup(rw_as_host *host) {
    host->shared.language.depth--;
    if (ascend(&host->guard))
        rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "in an AngelScript destructor: %s",
                   host->guard.trip_message);
}

void rw_as_tend_memory(rw_as_host *host) {
    if (host->heap->used < host->guard.next_collection)
        return;
    rw_as_begin_cleanup(host);
    collect(host);
    rw_as_end_cleanup(host);
    size_t allowance = rw_engine_settings(host->engine)->script_bytes;
    if (host->heap->used < allowance - allowance / 4)
        host->heap->limit = allowance;
}

bool rw_as_run(rw_as_host *host, rw_as_body *body, rw_as_job *job, bool may_wait) {
    rw_as_guard *guard = &host->guard;
    rw_as_fault fault;
    if (guard->depth >= RW_AS_DEEPEST_NESTING) {
        rw_as_machine_locate(&fault);
        snprintf(fault.message, sizeof fault.message,
                 "stack overflow: scripts call each other more than %d deep",
                 RW_AS_DEEPEST_NESTING);
        rw_as_fail(host, body, &fault, false);
        return false;
    }
    bool is_overdue =
        guard->depth == 0 && body->instance && rw_events_is_overdue(host->engine, body->node);
    guard->levels[guard->depth++] = (rw_as_level){body, -1, may_wait, is_overdue};
    job->may_wait = may_wait;
    rw_host_charge(&host->shared, body->code->file);
    host->shared.language.depth++;
    bool is_fine = rw_as_machine_run(host->machine, job, &fault);
    host->shared.language.depth--;
    if (!guard->tripped_depth)
        look_at_memory(host);
    bool is_unwinding = guard->tripped_depth > 0;
    bool is_culprit = ascend(guard);
    if (rw_as_current(host))
        rw_host_charge(&host->shared, rw_as_current(host)->code->file);
    if (is_culprit && fault.line == 0 && job->function)
        rw_as_function_locate(job->function, &fault);
    if (is_culprit)
        snprintf(fault.message, sizeof fault.message, "%s", guard->trip_message);
    if (is_culprit || (!is_fine && !is_unwinding))
        rw_as_fail(host, body, &fault, is_culprit);
    return is_fine && !is_unwinding;
}

typedef struct passing {
    rw_as_host *host;
    rw_as_function *function;
    const rw_as_value *arguments;
    int count;
    rw_as_value *result;
} passing;

static bool give_argument(void *user, int index, rw_as_place parameter) {
    const passing *call = user;
    rw_as_value given = index < call->count ? call->arguments[index] : (rw_as_value){0};
    return rw_as_store(call->host, parameter, given) ||
           rw_as_blame(call->host, "argument %d of %s", index + 1,
                       rw_as_function_name(call->function));
}

/* What has no form as a value is nil. */
static void take_result(void *user, rw_as_place result) {
    const passing *call = user;
    rw_as_load(call->host, result, call->result);
}

bool rw_as_call(rw_as_host *host, rw_as_body *body, rw_as_function *function, rw_as_object *object,
                const rw_as_value *arguments, int count, rw_as_value *result) {
    return rw_as_call_or_wait(host, body, function, object, arguments, count, result, NULL);
}

bool rw_as_call_or_wait(rw_as_host *host, rw_as_body *body, rw_as_function *function,
                        rw_as_object *object, const rw_as_value *arguments, int count,
                        rw_as_value *result, rw_as_thread **thread) {
    passing call = {host, function, arguments, count, result};
    rw_as_job job = {.function = function,
                     .object = object,
                     .give = give_argument,
                     .take = result ? take_result : NULL,
                     .user = &call};
    if (result)
        *result = (rw_as_value){0};
    bool is_fine = rw_as_run(host, body, &job, thread != NULL);
    if (thread)
        *thread = job.thread;
    return is_fine;
}

bool rw_as_resume(rw_as_host *host, rw_as_body *body, rw_as_function *function,
                  rw_as_thread **thread, rw_as_value *result) {
    passing call = {.host = host, .result = result};
    rw_as_job job = {.thread = *thread,
                     .function = function,
                     .take = result ? take_result : NULL,
                     .user = &call};
    bool is_fine = rw_as_run(host, body, &job, true);
    *thread = job.thread;
    return is_fine;
}

bool rw_as_may_wait(const rw_as_host *host) {
    return host->guard.depth > 0 && host->guard.levels[host->guard.depth - 1].may_wait &&
           rw_as_machine_can_suspend(host->machine);
}
