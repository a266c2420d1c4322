#include "engine/tasks/callbacks.h"

#include "engine/languages.h"
#include "engine/state.h"
#include "engine/tasks/tasks.h"
#include "rowan/timers.h"

#include <math.h>

/* A task's data. Each is the only task of its owner. */
typedef struct callback {
    rw_owner owner;
    rw_timer_callback *on_timer;
    rw_event_callback *on_event;
    void *user;
} callback;

static rw_status create(rw_engine *engine, callback wanted, callback **made) {
    rw_node node = wanted.owner.node;
    if (!wanted.on_timer && !wanted.on_event)
        return rw_engine_fail(engine, RW_INVALID, "there is no callback");
    if (!rw_node_is_null(node) && !rw_node_is_valid(engine->world, node))
        return rw_engine_fail_dead(engine);
    *made = rw_alloc(rw_engine_allocator(engine), sizeof **made);
    if (!*made)
        return RW_NO_MEMORY;
    wanted.owner.is_running = true;
    **made = wanted;
    return RW_OK;
}

static rw_status attach(rw_engine *engine, callback *made, double handle, uint64_t *id) {
    if (handle == 0) {
        rw_free(rw_engine_allocator(engine), made);
        return RW_NO_MEMORY;
    }
    rw_task_at(&engine->tasks, rw_task_id(handle))->data = made;
    if (id)
        *id = (uint64_t)handle;
    return RW_OK;
}

static rw_status start(rw_engine *engine, const rw_timer_def *def, bool repeats, rw_timer *timer) {
    if (timer)
        timer->id = 0;
    if (isnan(def->seconds))
        return rw_engine_fail(engine, RW_INVALID, "'seconds' must be a number, not nan");
    callback *made = NULL;
    rw_status status = create(
        engine, (callback){{.node = def->owner}, .on_timer = def->callback, .user = def->user},
        &made);
    if (!made)
        return status;
    double handle =
        rw_tasks_add_timer(&engine->tasks, &made->owner, def->seconds, repeats, def->when_paused);
    return attach(engine, made, handle, timer ? &timer->id : NULL);
}

rw_status rw_timer_after(rw_engine *engine, const rw_timer_def *def, rw_timer *timer) {
    return start(engine, def, false, timer);
}

rw_status rw_timer_every(rw_engine *engine, const rw_timer_def *def, rw_timer *timer) {
    return start(engine, def, true, timer);
}

void rw_timer_cancel(rw_engine *engine, rw_timer timer) {
    rw_tasks_cancel(&engine->tasks, (double)timer.id);
}

rw_status rw_event_subscribe(rw_engine *engine, const rw_subscription_def *def,
                             rw_subscription *subscription) {
    if (subscription)
        subscription->id = 0;
    if (!def->name)
        return rw_engine_fail(engine, RW_INVALID, "a subscription needs an event's name");
    callback *made = NULL;
    rw_status status = create(
        engine, (callback){{.node = def->owner}, .on_event = def->callback, .user = def->user},
        &made);
    if (!made)
        return status;
    double handle = rw_tasks_subscribe(&engine->tasks, &made->owner, def->name, def->when_paused);
    return attach(engine, made, handle, subscription ? &subscription->id : NULL);
}

void rw_subscription_cancel(rw_engine *engine, rw_subscription subscription) {
    rw_tasks_cancel(&engine->tasks, (double)subscription.id);
}

static void free_ended(rw_engine *engine) {
    for (uint32_t id; (id = rw_tasks_take_ended(&engine->tasks));)
        rw_free(rw_engine_allocator(engine), rw_task_at(&engine->tasks, id)->data);
}

/* A node has no list of these, which would make it change its components with each timer. */
static void follow_owners(rw_engine *engine, rw_node ending) {
    rw_tasks *tasks = &engine->tasks;
    for (uint32_t id = 1; id <= tasks->slots.count; id++) {
        rw_owner *owner = rw_task_at(tasks, id)->owner;
        if (rw_task_at(tasks, id)->kind == RW_TASK_ENDED || rw_node_is_null(owner->node))
            continue;
        if (rw_node_is_valid(engine->world, owner->node) && !rw_node_equal(owner->node, ending))
            rw_owner_hold(tasks, owner, !rw_node_takes_part(engine->world, owner->node));
        else
            rw_owner_release(tasks, owner);
    }
    free_ended(engine);
}

void rw_callbacks_follow_owners(rw_engine *engine) {
    follow_owners(engine, (rw_node){0});
}

void rw_callbacks_leave_scene(rw_engine *engine) {
    follow_owners(engine, rw_world_root(engine->world));
}

/* As after a system. */
static void forget_results(rw_engine *engine) {
    engine->call.message = NULL;
    rw_arena_reset(&engine->call_arena);
}

void rw_callbacks_fire_timers(rw_engine *engine) {
    rw_tasks *tasks = &engine->tasks;
    rw_callbacks_follow_owners(engine);
    for (uint32_t id; (id = rw_tasks_next_timer(tasks));) {
        callback *due = rw_task_at(tasks, id)->data;
        due->on_timer(engine, due->owner.node, due->user);
        if (rw_node_is_valid(engine->world, due->owner.node))
            rw_owner_hold(tasks, &due->owner, !rw_node_takes_part(engine->world, due->owner.node));
        rw_tasks_conclude_timer(tasks, -1);
        forget_results(engine);
    }
    rw_languages_settle(engine);
}

void rw_callbacks_deliver_events(rw_engine *engine) {
    rw_tasks *tasks = &engine->tasks;
    for (uint32_t i = 0; tasks->subscription_count && i < engine->events.current.events.count;
         i++) {
        rw_event event = rw_events_at(engine, i);
        rw_tasks_begin_event(tasks, i);
        for (uint32_t id; (id = rw_tasks_next_subscriber(tasks));) {
            const callback *due = rw_task_at(tasks, id)->data;
            due->on_event(engine, &event, due->user);
            forget_results(engine);
        }
    }
}

void rw_callbacks_free(rw_engine *engine) {
    rw_tasks_cancel_since(&engine->tasks, 0);
    free_ended(engine);
    rw_tasks_free(&engine->tasks);
}
