/* Calls scripts: the frame's hooks, events, touches and other scripts' calls. */
#include "engine/events.h"
#include "engine/touches.h"
#include "script/angelscript/instances.h"
#include "script/angelscript/tasks.h"

#include <string.h>

bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_hook hook, const rw_as_value *arguments,
                    int count) {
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
    rw_hook hook;
    rw_as_value arguments[2];
    int count;
    uint32_t event; /* its index, for `on_event` */
} broadcast;

static void tell(rw_as_host *host, rw_instance *instance, const broadcast *news) {
    if (host->shared.language.notices.count > 0)
        rw_host_read_notices(&host->shared);
    rw_as_body *body = instance->object;
    if (!body || !body->hooks.functions[news->hook])
        return;
    bool is_due = news->hook == RW_ON_EVENT
                      ? rw_instance_hears(&host->shared, instance, news->event)
                      : instance->is_due && rw_instance_has_turn(&host->shared, instance);
    if (is_due)
        rw_as_run_hook(host, body, news->hook, news->arguments, news->count);
}

/* By index, since a hook may change the node's scripts. */
static void tell_node(rw_as_host *host, rw_node node, const broadcast *news) {
    for (rw_instance *instance = rw_host_instance_from(&host->shared, node, 0); instance;
         instance = rw_host_instance_from(&host->shared, node, instance->index + 1))
        tell(host, instance, news);
}

static void tell_groups(rw_as_host *host, bool on_root, const broadcast *news) {
    for (uint32_t i = 0; i < host->shared.listed; i++) {
        const rw_script_group *group = host->shared.order.items[i];
        if (group->is_on_root != on_root || !(group->file->hooks >> news->hook & 1))
            continue;
        for (uint32_t place = 0, count = group->instances.count; place < count; place++) {
            if (group->instances.items[place])
                tell(host, group->instances.items[place], news);
        }
    }
}

void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script) {
    broadcast news = {.hook = phase == RW_PHASE_UPDATE         ? RW_ON_UPDATE
                              : phase == RW_PHASE_FIXED_UPDATE ? RW_ON_FIXED_UPDATE
                                                               : RW_ON_LATE_UPDATE,
                      .arguments = {{.kind = RW_AS_IS_NUMBER, .number = seconds}},
                      .count = 1};
    tell_groups(host, of_scene_script, &news);
}

static void report_loss(rw_as_host *host, const char *name) {
    host->heap->refused = false;
    rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "'%.100s' has not reached AngelScript: %s",
               name, host->problem);
}

static void deliver_event(rw_as_host *host, const rw_queued_event *event, uint32_t index) {
    broadcast news = {.hook = RW_ON_EVENT, .count = 2, .event = index};
    if (!rw_as_make_string(host, event->name, strlen(event->name), &news.arguments[0]) ||
        !rw_as_import(host, event->payload, &news.arguments[1])) {
        report_loss(host, event->name);
    } else if (rw_node_is_null(event->target)) {
        rw_as_tell_subscribers(host, index, news.arguments[1]);
        tell_groups(host, true, &news);
        tell_groups(host, false, &news);
    } else {
        tell_node(host, event->target, &news);
    }
    rw_as_release(news.arguments[0]);
    rw_as_release(news.arguments[1]);
}

void rw_as_deliver_events(rw_as_host *host) {
    uint32_t count;
    const rw_queued_event *events = rw_events_current(host->engine, &count);
    rw_host_tidy(&host->shared, false);
    for (uint32_t i = 0; i < count; i++) {
        if (rw_node_is_null(events[i].target) ||
            rw_host_instance_from(&host->shared, events[i].target, 0))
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

void rw_as_deliver_touches(rw_as_host *host) {
    const rw_touch *touch;
    rw_hook hook;
    for (rw_instance *instance; (instance = rw_host_next_touch(&host->shared, &touch, &hook));) {
        rw_as_body *body = instance->object;
        if (!body || !body->hooks.functions[hook])
            continue;
        rw_as_value arguments[2] = {{.kind = RW_AS_IS_NODE, .node = touch->other}};
        if (make_hit(host, touch, &arguments[1]))
            rw_as_run_hook(host, body, hook, arguments, 2);
        else
            report_loss(host, "a touch");
        rw_as_release(arguments[1]);
    }
}

rw_answer rw_as_call_instance(rw_as_host *host, rw_instance *instance, const char *name,
                              const rw_as_value *arguments, int count, rw_as_value *result,
                              void *destination) {
    *result = (rw_as_value){0};
    rw_as_body *body = instance ? rw_as_instance_load(host, instance) : NULL;
    if (!body)
        return instance ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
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
