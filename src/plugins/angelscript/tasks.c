#include "plugins/angelscript/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Thirty sixtieths add up to a little under a half. */
static const double slack = 1e-7;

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
    const rw_time *time = rw_engine_time(host->engine);
    const rw_as_body *body = rw_as_current(host);
    bool ignores_pause = body && (!body->instance || rw_node_when_paused(host->world, body->node));
    rw_as_task timer = {.callback = callback,
                        .clock = ignores_pause ? &time->unpaused : &time->now,
                        .period = repeats ? fmax(seconds, 0) : -1};
    timer.due = timer.beat = *timer.clock + fmax(seconds, 0);
    return add(host, &host->tasks.timers, timer, serial);
}

bool rw_as_subscribe(rw_as_host *host, rw_as_text *event, rw_as_function *handler, double *serial) {
    return add(host, &host->tasks.subscriptions, (rw_as_task){.callback = handler, .event = event},
               serial);
}

bool rw_as_wait(rw_as_host *host, double seconds) {
    const rw_as_guard *guard = &host->guard;
    if (isnan(seconds))
        return rw_as_refuse(host, "wait: 'seconds' must be a number, not nan");
    if (!guard->levels[guard->depth - 1].may_wait || !rw_as_machine_suspend(host->machine))
        return rw_as_refuse(host, "wait works only in a timer's callback or in a test, as in "
                                  "timer.after(0, function() { ... })");
    host->tasks.seconds_to_wait = fmax(seconds, 0);
    return true;
}

static int compare_serial(const void *serial, const void *task) {
    double difference = *(const double *)serial - ((const rw_as_task *)task)->serial;
    return (difference > 0) - (difference < 0);
}

void rw_as_cancel(rw_as_host *host, double serial) {
    rw_as_task_list *lists[] = {&host->tasks.timers, &host->tasks.subscriptions};
    for (size_t i = 0; i < RW_COUNT(lists) && !isnan(serial); i++) {
        rw_as_task *task = lists[i]->count > 0 ? bsearch(&serial, lists[i]->items, lists[i]->count,
                                                         sizeof *task, compare_serial)
                                               : NULL;
        if (task)
            task->is_over = host->tasks.has_ended_tasks = true;
    }
}

void rw_as_cancel_since(rw_as_host *host, double serial) {
    while (serial < host->tasks.last_serial)
        rw_as_cancel(host, ++serial);
}

/* Runs a callback, or goes on with it. The copy is the caller's, since the lists may move. */
static void advance(rw_as_host *host, rw_as_task *task) {
    rw_as_job job = {.thread = task->thread, .function = task->callback};
    bool is_fine = rw_as_run(host, task->body, &job, true);
    task->thread = job.thread;
    if (is_fine && task->thread) {
        task->due = *task->clock + host->tasks.seconds_to_wait;
    } else if (is_fine && task->period >= 0) {
        /* Beats that a long frame or a wait has passed are not made up for. */
        task->due = task->beat = fmax(task->beat + task->period, *task->clock);
    } else {
        task->is_over = host->tasks.has_ended_tasks = true;
    }
}

static bool is_due(const rw_as_task *task) {
    return !task->is_over && task->due <= *task->clock + slack;
}

static int compare_due(const void *first, const void *second, void *user) {
    const rw_as_task *timers = user;
    const rw_as_task *a = &timers[*(const uint32_t *)first];
    const rw_as_task *b = &timers[*(const uint32_t *)second];
    return a->due != b->due ? (a->due > b->due) - (a->due < b->due) : (a > b) - (a < b);
}

void rw_as_run_timers(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    tasks->due.count = 0;
    for (uint32_t i = 0; i < tasks->timers.count; i++) {
        if (is_due(&tasks->timers.items[i]) && !rw_array_push(host->allocator, &tasks->due, i))
            break;
    }
    if (tasks->due.count > 1)
        qsort_r(tasks->due.items, tasks->due.count, sizeof *tasks->due.items, compare_due,
                tasks->timers.items);
    for (uint32_t i = 0; i < tasks->due.count; i++) {
        uint32_t index = tasks->due.items[i];
        rw_as_task timer = tasks->timers.items[index];
        rw_as_read_notices(host);
        if (timer.is_over || !rw_as_may_run(host, timer.body))
            continue;
        advance(host, &timer);
        timer.is_over |= tasks->timers.items[index].is_over;
        tasks->timers.items[index] = timer;
    }
}

void rw_as_tell_subscribers(rw_as_host *host, const char *event, rw_as_value payload) {
    for (uint32_t i = 0, count = host->tasks.subscriptions.count; i < count; i++) {
        const rw_as_task *task = &host->tasks.subscriptions.items[i];
        if (!task->is_over && strcmp(rw_as_bytes(task->event), event) == 0 &&
            rw_as_may_run(host, task->body))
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
        rw_as_thread_drop(host->machine, task.thread);
        rw_as_function_release(task.callback);
        rw_as_text_release(task.event);
    }
    list->count = kept;
}

void rw_as_drop_tasks(rw_as_host *host) {
    rw_as_tasks *tasks = &host->tasks;
    tasks->has_ended_tasks = false;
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
    host->tasks.test = (rw_as_task){.body = body,
                                    .callback = entry,
                                    .clock = &rw_engine_time(host->engine)->real_now,
                                    .period = -1};
}

bool rw_as_step_test(rw_as_host *host) {
    rw_as_task *test = &host->tasks.test;
    if (!test->body || test->body->is_over)
        return false;
    if (is_due(test))
        advance(host, test);
    return !test->is_over;
}
