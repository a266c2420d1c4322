/* Calls scripts: the frame's hooks, events, touches and other scripts' calls. */
#include "engine/events.h"
#include "engine/touches.h"
#include "script/angelscript/instances.h"
#include "script/angelscript/tasks.h"

#include <string.h>

bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_hook hook, const rw_as_value *arguments,
                    int count) {
    rw_as_function *function = body ? body->hooks.functions[hook] : NULL;
    if (!function)
        return true;
    if (!(body->hooks.node_first >> hook & 1))
        return rw_as_call(host, body, function, body->object, arguments, count, NULL);
    rw_as_value with_node[3] = {{.kind = RW_AS_IS_NODE, .node = body->node}};
    for (int i = 0; i < count; i++)
        with_node[i + 1] = arguments[i];
    return rw_as_call(host, body, function, body->object, with_node, count + 1, NULL);
}

void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script) {
    rw_hook hook = phase == RW_PHASE_UPDATE         ? RW_ON_UPDATE
                   : phase == RW_PHASE_FIXED_UPDATE ? RW_ON_FIXED_UPDATE
                                                    : RW_ON_LATE_UPDATE;
    rw_as_value argument = {.kind = RW_AS_IS_NUMBER, .number = seconds};
    rw_host_begin_hook(&host->shared, hook, of_scene_script, !of_scene_script);
    for (rw_instance *instance; (instance = rw_host_next_due(&host->shared));)
        rw_as_run_hook(host, instance->object, hook, &argument, 1);
}

static void report_loss(rw_as_host *host, const char *name) {
    host->heap->refused = false;
    rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "'%.100s' has not reached AngelScript: %s",
               name, host->problem);
}

void rw_as_deliver_events(rw_as_host *host) {
    rw_as_value news[2] = {{0}}; /* the name and the payload */
    bool is_whole = false;
    uint32_t made = UINT32_MAX;
    for (rw_delivery next; rw_host_next_delivery(&host->shared, &next); made = next.event) {
        if (next.event != made) {
            rw_event event = rw_events_at(host->engine, next.event);
            rw_as_release(news[0]);
            rw_as_release(news[1]);
            is_whole = rw_as_import(host, event.payload, &news[1]);
            is_whole &= rw_as_make_string(host, event.name, strlen(event.name), &news[0]);
            if (!is_whole)
                report_loss(host, event.name);
        }
        const rw_as_task *task =
            next.task ? rw_task_at(&host->shared.tasks, next.task)->data : NULL;
        if (is_whole && task)
            rw_as_call(host, task->body, task->callback, NULL, &news[1], 1, NULL);
        else if (is_whole)
            rw_as_run_hook(host, host->shared.instances.items[next.instance - 1]->object,
                           RW_ON_EVENT, news, 2);
    }
    rw_as_release(news[0]);
    rw_as_release(news[1]);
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

bool rw_as_call_instance(rw_as_host *host, rw_instance *instance, const char *name,
                         const rw_as_value *arguments, int count, rw_as_value *result,
                         void *destination) {
    *result = (rw_as_value){0};
    rw_as_body *body = rw_as_instance_load(host, instance);
    rw_as_function *function =
        body ? rw_as_find_function(body->module, body->type, name, count) : NULL;
    if (!function)
        return false;
    rw_as_task callee = {.body = body, .callback = function, .destination = destination};
    bool may_wait = destination && rw_as_may_wait(host);
    rw_as_call_or_wait(host, body, function, body->object, arguments, count, result,
                       may_wait ? &callee.thread : NULL);
    if (callee.thread)
        rw_as_await(host, callee);
    return true;
}
