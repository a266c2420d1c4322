#include "script/angelscript/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool add(rw_as_host *host, rw_as_task_list *list, rw_as_task task, double *serial) {
    task.body = rw_as_current(host);
    if (!task.body)
        return rw_as_refuse(host, "no script is running that it could belong to");
    if (!task.callback)
        return rw_as_refuse(host, "the function is null");
    task.serial = *serial = ++host->tasks.last_serial;
    if (!rw_array_push(&host->memory, list, task))
        return rw_as_refuse_memory(host);
    rw_as_function_retain(task.callback);
    rw_as_text_retain(task.event);
    return true;
}

bool rw_as_start_timer(rw_as_host *host, double seconds, bool repeats, rw_as_function *callback,
                       double *serial) {
    if (isnan(seconds))
        return rw_as_refuse(host, "'seconds' must be a number, not nan");
    rw_as_task_list *timers = &host->tasks.timers;
    if (!add(host, timers, (rw_as_task){.callback = callback}, serial))
        return false;
    rw_as_task *task = &timers->items[timers->count - 1];
    const rw_as_instance *instance = task->body->instance;
    task->timer = rw_schedule_add(&host->tasks.schedule,
                                  (rw_timing){.seconds = seconds,
                                              .repeats = repeats,
                                              .node = task->body->node,
                                              .ignores_pause = !instance,
                                              .is_held = instance && !instance->is_active,
                                              .key = task->serial});
    if (!task->timer)
        rw_as_cancel(host, task->serial);
    return task->timer || rw_as_refuse_memory(host);
}

bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *serial) {
    return add(host, &host->tasks.subscriptions,
               (rw_as_task){.callback = handler,
                            .event = event,
                            .listener = rw_events_new_listener(host->engine)},
               serial);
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

static int compare_serial(const void *serial, const void *task) {
    double difference = *(const double *)serial - ((const rw_as_task *)task)->serial;
    return (difference > 0) - (difference < 0);
}

static rw_as_task *find_task(const rw_as_task_list *list, double serial) {
    return list->count > 0
               ? bsearch(&serial, list->items, list->count, sizeof *list->items, compare_serial)
               : NULL;
}

void rw_as_cancel(rw_as_host *host, double serial) {
    rw_as_task_list *lists[] = {&host->tasks.timers, &host->tasks.subscriptions,
                                &host->tasks.calls};
    for (size_t i = 0; i < RW_COUNT(lists) && !isnan(serial); i++) {
        rw_as_task *task = find_task(lists[i], serial);
        if (task)
            task->is_over = host->tasks.has_ended_tasks = true;
    }
}

void rw_as_cancel_since(rw_as_host *host, double serial) {
    while (serial < host->tasks.last_serial)
        rw_as_cancel(host, ++serial);
}

void rw_as_hold_timers(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    for (uint32_t i = 0; tasks->has_new_holds && i < tasks->timers.count; i++) {
        const rw_as_task *task = &tasks->timers.items[i];
        if (!task->is_over && !task->body->is_over && task->body->instance)
            rw_schedule_hold(&tasks->schedule, task->timer, !task->body->instance->is_active);
    }
    tasks->has_new_holds = false;
}

static bool advance(rw_as_host *host, rw_as_task *task, rw_as_value *result);

/* True while it still waits. If its script has ended or been reloaded, the caller gets nil. */
static bool advance_call(rw_as_host *host, double serial) {
    rw_as_task_list *calls = &host->tasks.calls;
    const rw_as_task *found = find_task(calls, serial);
    if (!found || found->is_over || found->body->is_over || found->body->instance->has_ended) {
        rw_as_cancel(host, serial);
        return false;
    }
    rw_as_task call = *found;
    rw_as_value result = {0};
    call.is_over = !advance(host, &call, &result) || !call.thread;
    host->tasks.has_ended_tasks |= call.is_over;
    *find_task(calls, serial) = call;
    if (call.is_over)
        RW_AS_AT(rw_as_value, call.destination) = result;
    return !call.is_over;
}

/* Runs a function, or goes on with it. The task is a copy, since the lists may move. */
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

static void fire(rw_as_host *host, double serial) {
    rw_as_tasks *tasks = &host->tasks;
    rw_as_task *task = find_task(&tasks->timers, serial);
    if (task->is_over || task->body->is_over)
        return;
    if (!rw_as_takes_part(task->body) || rw_as_is_new(host, task->body->instance)) {
        rw_schedule_defer(&tasks->schedule, task->timer);
        return;
    }
    size_t place = (size_t)(task - tasks->timers.items);
    rw_as_task copy = *task;
    bool is_fine = advance(host, &copy, NULL);
    task = &tasks->timers.items[place];
    task->thread = copy.thread;
    task->awaited = copy.awaited;
    if (is_fine && task->thread)
        rw_schedule_wait(&tasks->schedule, task->timer, tasks->seconds_to_wait);
    else if (!is_fine || !rw_schedule_repeat(&tasks->schedule, task->timer))
        task->is_over = tasks->has_ended_tasks = true;
}

void rw_as_run_timers(rw_as_host *host) {
    rw_schedule *schedule = &host->tasks.schedule;
    rw_as_read_notices(host);
    rw_as_hold_timers(host);
    for (uint32_t id; (id = rw_schedule_next(schedule));) {
        rw_as_read_notices(host);
        fire(host, rw_schedule_key(schedule, id));
    }
}

void rw_as_tell_subscribers(rw_as_host *host, uint32_t event, const char *name,
                            rw_as_value payload) {
    for (uint32_t i = 0, count = host->tasks.subscriptions.count; i < count; i++) {
        rw_as_task *task = &host->tasks.subscriptions.items[i];
        if (!task->is_over && strcmp(rw_as_bytes(task->event), name) == 0 &&
            rw_as_gets_event(host, task->body, event, &task->listener))
            rw_as_call(host, task->body, task->callback, NULL, &payload, 1, NULL);
    }
}

/* By index, since a destructor may lead to more tasks. */
static void drop_from(rw_as_host *host, rw_as_task_list *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        rw_as_task task = list->items[i];
        if (!task.is_over && !task.body->is_over) {
            list->items[kept++] = task;
            continue;
        }
        if (task.timer)
            rw_schedule_remove(&host->tasks.schedule, task.timer);
        rw_as_thread_drop(host->machine, task.thread);
        rw_as_function_release(task.callback);
        rw_as_text_release(task.event);
    }
    list->count = kept;
}

static void end_awaited_call(rw_as_host *host, const rw_as_task *task) {
    if (task->awaited && (task->is_over || task->body->is_over))
        rw_as_cancel(host, task->awaited);
}

/* A call is newer than the one that it waits for. */
void rw_as_drop_tasks(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    end_awaited_call(host, &tasks->test);
    for (uint32_t i = 0; i < tasks->timers.count; i++)
        end_awaited_call(host, &tasks->timers.items[i]);
    for (uint32_t i = tasks->calls.count; i-- > 0;)
        end_awaited_call(host, &tasks->calls.items[i]);
    tasks->has_ended_tasks = false;
    drop_from(host, &tasks->calls);
    drop_from(host, &tasks->timers);
    drop_from(host, &tasks->subscriptions);
    if (tasks->test.body && tasks->test.body->is_over) {
        rw_as_thread_drop(host->machine, tasks->test.thread);
        tasks->test = (rw_as_task){0};
    }
}

void rw_as_start_test(rw_as_host *host, const char *path) {
    rw_as_file *file = rw_as_file_get(host, path, true);
    rw_as_code *code = file ? rw_as_file_code(host, file) : NULL;
    host->language.is_idle = !code && host->language.is_idle;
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

bool rw_as_step_test(rw_as_host *host) {
    rw_as_task *test = &host->tasks.test;
    if (!test->body || test->body->is_over)
        return false;
    double now = rw_engine_time(host->engine)->real_now;
    if (!test->is_over && host->tasks.test_due <= now + RW_TIMER_SLACK) {
        test->is_over = !advance(host, test, NULL) || !test->thread;
        host->tasks.test_due = now + host->tasks.seconds_to_wait;
    }
    return !test->is_over;
}
