/* Calls scripts: the frame's hooks, events, touches and other scripts' calls. */
#include "engine/events.h"
#include "engine/touches.h"
#include "script/angelscript/host.h"

#include <string.h>

bool rw_as_takes_part(const rw_as_body *body) {
    if (!body || body->is_over)
        return false;
    const rw_as_instance *instance = body->instance;
    return !instance || (instance->was_ready && instance->is_active && !instance->has_ended);
}

static bool may_run(const rw_as_host *host, const rw_as_body *body) {
    return rw_as_takes_part(body) && rw_engine_runs(host->engine, body->node);
}

static bool is_paused(const rw_as_host *host, const rw_as_instance *instance) {
    return rw_engine_time(host->engine)->paused && instance &&
           !rw_node_when_paused(host->world, instance->node);
}

/* To one that a pause stops, the frame in which that ends is still the one in which it began. */
bool rw_as_is_new(const rw_as_host *host, const rw_as_instance *instance) {
    const rw_time *time = rw_engine_time(host->engine);
    return instance && instance->ready_frame >= time->game_frame &&
           (instance->ready_frame == time->frame ||
            !rw_node_when_paused(host->world, instance->node));
}

bool rw_as_gets_event(rw_as_host *host, const rw_as_body *body, uint32_t event,
                      rw_listener *listener) {
    if (host->language.notices.count > 0)
        rw_as_read_notices(host);
    return rw_as_takes_part(body) &&
           rw_events_admit(host->engine, event, listener, is_paused(host, body->instance));
}

bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_as_hook hook,
                    const rw_as_value *arguments, int count) {
    rw_as_function *function = body->hooks.functions[hook];
    if (!function)
        return true;
    if (!(body->hooks.node_first >> hook & 1))
        return rw_as_call(host, body, function, body->object, arguments, count, NULL);
    rw_as_value with_node[3] = {{.kind = RW_AS_IS_NODE, .node = body->node}};
    for (int i = 0; i < count; i++)
        with_node[i + 1] = arguments[i];
    return rw_as_call(host, body, function, body->object, with_node, count + 1, NULL);
}

typedef struct broadcast {
    rw_as_hook hook;
    rw_as_value arguments[2];
    int count;
    uint32_t event; /* its index, for `on_event` */
} broadcast;

static void tell(rw_as_host *host, rw_as_instance *instance, const broadcast *news) {
    if (host->language.notices.count > 0)
        rw_as_read_notices(host);
    rw_as_body *body = instance->body;
    if (!body || !body->hooks.functions[news->hook])
        return;
    bool is_due =
        news->hook == RW_AS_ON_EVENT
            ? rw_as_gets_event(host, body, news->event, &instance->listener)
            : rw_as_takes_part(body) && !is_paused(host, instance) && !rw_as_is_new(host, instance);
    if (is_due)
        rw_as_run_hook(host, body, news->hook, news->arguments, news->count);
}

/* By index, since a hook may change the node's scripts. */
static void tell_node(rw_as_host *host, rw_node node, const broadcast *news) {
    for (uint32_t index = 0;; index++) {
        rw_as_instance *instance = rw_as_instances_of(host, node);
        while (instance && instance->index < index)
            instance = instance->next;
        if (!instance)
            return;
        index = instance->index;
        tell(host, instance, news);
    }
}

/* File by file, and within a file in the order of creation. */
static void tell_all_but_root(rw_as_host *host, const broadcast *news) {
    rw_node root = rw_world_root(host->world);
    for (uint32_t i = 0; i < host->files.count; i++) {
        const rw_as_file *file = host->files.items[i];
        uint32_t count = file->hooks_present >> news->hook & 1 ? file->instances.count : 0;
        for (uint32_t place = 0; place < count; place++) {
            if (!rw_node_equal(file->instances.items[place]->node, root))
                tell(host, file->instances.items[place], news);
        }
    }
}

void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script) {
    broadcast news = {.hook = phase == RW_PHASE_UPDATE         ? RW_AS_ON_UPDATE
                              : phase == RW_PHASE_FIXED_UPDATE ? RW_AS_ON_FIXED_UPDATE
                                                               : RW_AS_ON_LATE_UPDATE,
                      .arguments = {{.kind = RW_AS_IS_NUMBER, .number = seconds}},
                      .count = 1};
    if (of_scene_script)
        tell_node(host, rw_world_root(host->world), &news);
    else
        tell_all_but_root(host, &news);
}

static void report_loss(rw_as_host *host, const char *name) {
    host->heap->refused = false;
    rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "'%.100s' has not reached AngelScript: %s",
               name, host->problem);
}

static void deliver_event(rw_as_host *host, const rw_queued_event *event, uint32_t index) {
    broadcast news = {.hook = RW_AS_ON_EVENT, .count = 2, .event = index};
    if (!rw_as_make_string(host, event->name, strlen(event->name), &news.arguments[0]) ||
        !rw_as_import(host, event->payload, &news.arguments[1])) {
        report_loss(host, event->name);
    } else if (rw_node_is_null(event->target)) {
        rw_as_tell_subscribers(host, index, event->name, news.arguments[1]);
        tell_node(host, rw_world_root(host->world), &news);
        tell_all_but_root(host, &news);
    } else {
        tell_node(host, event->target, &news);
    }
    rw_as_release(news.arguments[0]);
    rw_as_release(news.arguments[1]);
}

void rw_as_deliver_events(rw_as_host *host) {
    uint32_t count;
    const rw_queued_event *events = rw_events_current(host->engine, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (rw_node_is_null(events[i].target) || rw_as_instances_of(host, events[i].target))
            deliver_event(host, &events[i], i);
    }
}

static bool make_hit(rw_as_host *host, const rw_touch *touch, rw_as_value *hit) {
    rw_arena arena = {.allocator = host->allocator};
    const rw_value *table = rw_touch_hit(&arena, touch);
    bool is_fine = table ? rw_as_import(host, table, hit) : rw_as_refuse_memory(host);
    rw_arena_free(&arena);
    return is_fine;
}

/* Every enter gets its exit, even where that is because the node no longer takes part. */
static void tell_of_touch(rw_as_host *host, const rw_touch *touch) {
    rw_as_hook hook = (touch->is_trigger ? RW_AS_ON_TRIGGER : RW_AS_ON_COLLISION) + touch->stage;
    for (rw_as_instance *instance = rw_as_instances_of(host, touch->node); instance;
         instance = instance->next) {
        rw_as_body *body = instance->body;
        bool listens = touch->stage == RW_TOUCH_EXIT ? instance->was_ready && !instance->has_ended
                                                     : may_run(host, body);
        if (!body || !body->hooks.functions[hook] || !listens)
            continue;
        rw_as_value arguments[2] = {{.kind = RW_AS_IS_NODE, .node = touch->other}};
        if (make_hit(host, touch, &arguments[1]))
            rw_as_run_hook(host, body, hook, arguments, 2);
        else
            report_loss(host, "a touch");
        rw_as_release(arguments[1]);
    }
}

void rw_as_deliver_touches(rw_as_host *host) {
    const rw_touch *next;
    for (uint32_t i = 0; (next = rw_touch_at(host->engine, i)); i++) {
        rw_touch touch = *next;
        tell_of_touch(host, &touch);
    }
}

/* The bodies stay until their nodes have gone, since other scripts may still call them. */
void rw_as_destroy_dying(rw_as_host *host) {
    for (uint32_t i = 0; i < rw_engine_dying(host->engine).count; i++) {
        rw_node node = rw_engine_dying(host->engine).items[i];
        for (rw_as_instance *instance = rw_as_instances_of(host, node); instance;
             instance = instance->next) {
            bool says_farewell = instance->was_ready && instance->body;
            instance->was_ready = false;
            instance->has_ended = true;
            if (says_farewell)
                rw_as_run_hook(host, instance->body, RW_AS_ON_DESTROY, NULL, 0);
        }
    }
}

rw_answer rw_as_call_instance(rw_as_host *host, rw_as_instance *instance, const char *name,
                              const rw_as_value *arguments, int count, rw_as_value *result,
                              void *destination) {
    *result = (rw_as_value){0};
    if (!instance || !rw_as_instance_load(host, instance))
        return instance ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
    rw_as_body *body = instance->body;
    rw_as_function *function = rw_as_find_function(body->module, body->type, name, count);
    if (!function)
        return RW_ANSWER_NONE;
    rw_as_task callee = {.body = body, .callback = function, .destination = destination};
    bool may_wait = destination && rw_as_may_wait(host);
    rw_as_call_or_wait(host, body, function, body->object, arguments, count, result,
                       may_wait ? &callee.thread : NULL);
    if (callee.thread)
        rw_as_await(host, callee);
    return RW_ANSWER_GIVEN;
}
