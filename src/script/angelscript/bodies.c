#include "script/angelscript/bodies.h"

void rw_as_body_end(rw_as_host *host, rw_as_body *body) {
    if (!body || body->is_over)
        return;
    body->is_over = true;
    body->next_over = host->over;
    host->over = body;
    rw_owner_release(&host->shared.tasks, &body->own_tasks);
    if (body->instance && body->instance->object == body)
        body->instance->object = NULL;
}

void rw_as_body_stop(rw_as_host *host, rw_as_body *body, bool is_fatal) {
    if (body->instance && (is_fatal || body->instance->object == body))
        rw_instance_stop(&host->shared, body->instance, is_fatal);
    rw_as_body_end(host, body);
    rw_as_follow_instances(host);
}

void rw_as_follow_instances(rw_as_host *host) {
    for (const rw_instance *instance; (instance = rw_host_take_changed(&host->shared));) {
        if (instance->is_stopped || instance->is_gone || instance->stage == RW_INSTANCE_UNLOADED)
            rw_as_body_end(host, instance->object);
    }
}
