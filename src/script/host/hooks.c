/* Whose turn it is: for the frame's hooks, for events and for touches. */
#include "engine/pause.h"
#include "engine/touches.h"
#include "rowan/node.h"
#include "script/host/host.h"

void rw_host_begin_hook(rw_script_host *host, rw_hook hook, bool on_root, bool elsewhere) {
    host->turn = (rw_turn){.hook = hook};
    host->audience.count = 0;
    for (uint32_t i = 0; i < host->listed; i++) {
        rw_script_group *group = host->order.items[i];
        if ((group->is_on_root ? on_root : elsewhere) && group->file->hooks >> hook & 1)
            host->audience.items[host->audience.count++] = group;
    }
}

static rw_instance *next_in_audience(rw_script_host *host) {
    rw_turn *turn = &host->turn;
    for (; turn->group < host->audience.count; turn->group++, turn->place = 0) {
        const rw_instance_list *instances = &host->audience.items[turn->group]->instances;
        while (turn->place < instances->count) {
            if (instances->items[turn->place++])
                return instances->items[turn->place - 1];
        }
    }
    return NULL;
}

/* By index, since a hook may change the node's scripts. */
static rw_instance *next_on_node(rw_script_host *host, rw_node node) {
    rw_instance *instance = rw_host_instance_from(host, node, host->turn.place);
    while (instance && !(instance->file->hooks >> host->turn.hook & 1))
        instance = instance->next;
    if (instance)
        host->turn.place = instance->index + 1;
    return instance;
}

bool rw_instance_has_turn(rw_script_host *host, rw_instance *instance) {
    return rw_node_when_paused(host->world, instance->owner.node) ||
           rw_pause_gives_turn(host->engine, &instance->owed);
}

rw_instance *rw_host_next_due(rw_script_host *host) {
    rw_host_read_notices(host);
    rw_instance *instance = next_in_audience(host);
    while (instance && !(instance->is_due && rw_instance_has_turn(host, instance)))
        instance = next_in_audience(host);
    return instance;
}

static uint32_t next_listener(rw_script_host *host, rw_node target) {
    for (rw_instance *instance;
         (instance = rw_node_is_null(target) ? next_in_audience(host)
                                             : next_on_node(host, target));) {
        bool is_paused =
            host->time->paused && !rw_node_when_paused(host->world, instance->owner.node);
        if (instance->owner.is_running &&
            rw_events_admit(host->engine, host->turn.news, &instance->listener, is_paused))
            return instance->id;
    }
    return 0;
}

bool rw_host_next_delivery(rw_script_host *host, rw_delivery *next) {
    rw_turn *turn = &host->turn;
    uint32_t count;
    const rw_queued_event *events = rw_events_current(host->engine, &count);
    rw_host_read_notices(host);
    for (; turn->news < count; *turn = (rw_turn){RW_ON_EVENT, .news = turn->news + 1}) {
        if (!turn->has_begun)
            rw_tasks_begin_event(&host->tasks, turn->news);
        turn->has_begun = true;
        *next = (rw_delivery){turn->news, rw_tasks_next_subscriber(&host->tasks), 0};
        if (next->task || (next->instance = next_listener(host, events[turn->news].target)))
            return true;
    }
    return false;
}

/* Every enter gets its exit, even where that is because the node no longer takes part. */
static bool feels(const rw_script_host *host, const rw_instance *instance, const rw_touch *touch) {
    if (touch->stage == RW_TOUCH_EXIT)
        return instance->was_ready && !instance->has_ended && !instance->is_stopped;
    return instance->owner.is_running && rw_engine_runs(host->engine, touch->node);
}

rw_instance *rw_host_next_touch(rw_script_host *host, const rw_touch **touch, rw_hook *hook) {
    rw_turn *turn = &host->turn;
    for (; (*touch = rw_touch_at(host->engine, turn->news)); turn->news++, turn->place = 0) {
        *hook = turn->hook =
            ((*touch)->is_trigger ? RW_ON_TRIGGER : RW_ON_COLLISION) + (*touch)->stage;
        for (rw_instance *instance; (instance = next_on_node(host, (*touch)->node));) {
            if (feels(host, instance, *touch))
                return instance;
        }
    }
    return NULL;
}
