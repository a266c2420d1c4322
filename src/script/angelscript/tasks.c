#include "script/angelscript/tasks.h"
#include "rowan/extend/sort.h"
#include "script/angelscript/instances.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* NULL with the host's problem. */
static rw_as_task *create(rw_as_host *host, rw_as_function *callback) {
    rw_as_body *body = rw_as_current(host);
    if (!body || !callback) {
        rw_as_refuse(host, body ? "the function is null"
                                : "no script is running that it could belong to");
        return NULL;
    }
    rw_as_task *task = rw_alloc(&host->memory, sizeof *task);
    if (task)
        *task = (rw_as_task){.body = body, .callback = callback};
    else
        rw_as_refuse_memory(host);
    return task;
}

/* A body that has been stopped in the middle of a call runs that to its end. */
static bool attach(rw_as_host *host, rw_as_task *task, double handle) {
    if (handle == 0) {
        rw_free(&host->memory, task);
        return rw_as_refuse_memory(host);
    }
    rw_as_function_retain(task->callback);
    rw_task_at(&host->shared.tasks, rw_task_id(handle))->data = task;
    if (task->body->is_over)
        rw_tasks_cancel(&host->shared.tasks, handle);
    return true;
}

bool rw_as_start_timer(rw_as_host *host, double seconds, bool repeats, rw_as_function *callback,
                       double *handle) {
    if (isnan(seconds))
        return rw_as_refuse(host, "'seconds' must be a number, not nan");
    rw_as_task *task = create(host, callback);
    if (!task)
        return false;
    *handle = rw_tasks_add_timer(&host->shared.tasks, task->body->owner, seconds, repeats,
                                 !task->body->instance);
    return attach(host, task, *handle);
}

bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *handle) {
    rw_as_task *task = create(host, handler);
    if (!task)
        return false;
    *handle = rw_tasks_subscribe(&host->shared.tasks, task->body->owner, rw_as_bytes(event),
                                 !task->body->instance);
    return attach(host, task, *handle);
}

bool rw_as_wait(rw_as_host *host, double seconds) {
    if (isnan(seconds))
        return rw_as_refuse(host, "wait: 'seconds' must be a number, not nan");
    if (!rw_as_may_wait(host))
        return rw_as_refuse(host, "%s, as in timer.after(0, function() { ... })",
                            rw_why_no_wait(host->engine));
    rw_as_machine_suspend(host->machine);
    host->tasks.seconds_to_wait = fmax(seconds, 0);
    return true;
}

void rw_as_await(rw_as_host *host, rw_as_task callee) {
    rw_as_tasks *tasks = &host->tasks;
    callee.awaited = tasks->awaited;
    callee.serial = tasks->awaited = ++tasks->last_serial;
    if (!rw_array_push(&host->memory, &tasks->calls, callee)) {
        rw_as_thread_drop(host->machine, callee.thread);
        rw_as_refuse_memory(host);
        return;
    }
    rw_as_function_retain(callee.callback);
    rw_as_machine_suspend(host->machine);
}

static int compare_serial(const void *serial, const void *call) {
    return RW_COMPARE(*(const uint64_t *)serial, ((const rw_as_task *)call)->serial);
}

static rw_as_task *find_call(const rw_as_tasks *tasks, uint64_t serial) {
    return tasks->calls.count > 0 ? bsearch(&serial, tasks->calls.items, tasks->calls.count,
                                            sizeof *tasks->calls.items, compare_serial)
                                  : NULL;
}

/* With those that it waits for in turn. */
static void end_call(rw_as_tasks *tasks, uint64_t serial) {
    for (rw_as_task *call; serial && (call = find_call(tasks, serial)); serial = call->awaited)
        call->is_over = tasks->has_ended_calls = true;
}

static bool advance(rw_as_host *host, rw_as_task *task, rw_as_value *result);

/* True while it still waits. If its script has ended or been reloaded, the caller gets nil. */
static bool advance_call(rw_as_host *host, uint64_t serial) {
    const rw_as_task *found = find_call(&host->tasks, serial);
    if (!found || found->is_over || found->body->is_over || found->body->instance->has_ended) {
        end_call(&host->tasks, serial);
        return false;
    }
    rw_as_task call = *found;
    rw_as_value result = {0};
    call.is_over = !advance(host, &call, &result) || !call.thread;
    host->tasks.has_ended_calls |= call.is_over;
    *find_call(&host->tasks, serial) = call;
    if (call.is_over)
        RW_AS_AT(rw_as_value, call.destination) = result;
    return !call.is_over;
}

/* Runs a function, or goes on with it. A call is passed as a copy, since their list may move. */
static bool advance(rw_as_host *host, rw_as_task *task, rw_as_value *result) {
    if (task->awaited && advance_call(host, task->awaited))
        return true;
    if (task->body->is_over)
        return false;
    bool is_fine = rw_as_resume(host, task->body, task->callback, &task->thread, result);
    task->awaited = host->tasks.awaited;
    host->tasks.awaited = 0;
    return is_fine;
}

void rw_as_run_timers(rw_as_host *host) {
    rw_tasks *tasks = &host->shared.tasks;
    rw_host_read_notices(&host->shared);
    for (uint32_t id; (id = rw_tasks_next_timer(tasks));) {
        rw_as_task *task = rw_task_at(tasks, id)->data;
        advance(host, task, NULL);
        rw_tasks_conclude_timer(tasks, task->thread ? host->tasks.seconds_to_wait : -1);
        rw_host_read_notices(&host->shared);
    }
}

static void let_go(rw_as_host *host, rw_as_task task) {
    end_call(&host->tasks, task.awaited);
    rw_as_thread_drop(host->machine, task.thread);
    rw_as_function_release(task.callback);
}

static void drop_calls(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    for (uint32_t i = 0; i < tasks->calls.count; i++) {
        if (tasks->calls.items[i].body->is_over)
            end_call(tasks, tasks->calls.items[i].serial);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tasks->calls.count; i++) {
        rw_as_task call = tasks->calls.items[i];
        if (call.is_over)
            let_go(host, (rw_as_task){.callback = call.callback, .thread = call.thread});
        else
            tasks->calls.items[kept++] = call;
    }
    tasks->calls.count = kept;
    tasks->has_ended_calls = false;
}

void rw_as_drop_tasks(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    for (uint32_t id; (id = rw_tasks_take_ended(&host->shared.tasks));) {
        rw_as_task *task = rw_task_at(&host->shared.tasks, id)->data;
        let_go(host, *task);
        rw_free(&host->memory, task);
    }
    if (tasks->test.body && (tasks->test.is_over || tasks->test.body->is_over))
        end_call(tasks, tasks->test.awaited);
    drop_calls(host);
    if (tasks->test.body && tasks->test.body->is_over) {
        rw_as_thread_drop(host->machine, tasks->test.thread);
        tasks->test = (rw_as_task){0};
    }
}

void rw_as_start_test(void *user, const char *path) {
    rw_as_host *host = user;
    rw_script_file *file = rw_host_test_file(&host->shared, path);
    rw_as_code *code = rw_as_file_code(host, file);
    rw_as_body *body = code ? rw_as_body_make(host, code, NULL, "") : NULL;
    if (!body)
        return;
    rw_as_function *entry = rw_as_find_function(body->module, NULL, "main", 0);
    if (!entry || rw_as_parameter_count(entry) > 0) {
        rw_as_tell(host, NULL, RW_ERROR, (rw_location){file->shown, 1, 0},
                   "a test needs a function 'void main()'");
        rw_as_body_end(host, body);
        return;
    }
    host->tasks.test = (rw_as_task){.body = body, .callback = entry};
}

double rw_as_resume_test(void *user) {
    rw_as_host *host = user;
    rw_as_task *test = &host->tasks.test;
    test->is_over = !test->body || !advance(host, test, NULL) || !test->thread;
    return test->is_over ? -1 : host->tasks.seconds_to_wait;
}
