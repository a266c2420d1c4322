/* The order in which instances load, start and end. */
#include "rowan/node.h"
#include "script/host/host.h"

enum {
    /* Instances that make each other this many deep within one frame are timed as one call. */
    LONG_LINEAGE = 12,
};

static void push(rw_script_host *host, rw_instance *instance, rw_chore_kind kind) {
    if (rw_array_push(host->allocator, &host->chores, (rw_chore){instance, kind}))
        instance->queued++;
    else
        rw_instance_report_memory(host, instance->owner.node);
    host->language.has_work = true;
}

/* Old instances end before any takes new params, and those before any new one loads. */
uint32_t rw_host_begin_chores(rw_script_host *host) {
    static const rw_chore_kind last_to_first[] = {RW_CHORE_LOAD, RW_CHORE_PARAMS, RW_CHORE_END};
    uint32_t floor = host->chores.count;
    rw_host_read_notices(host);
    for (size_t pass = 0; pass < RW_COUNT(last_to_first); pass++) {
        for (uint32_t i = host->noticed.count; i-- > 0;) {
            rw_chore chore = host->noticed.items[i];
            if (chore.kind != last_to_first[pass])
                continue;
            chore.instance->queued--;
            push(host, chore.instance, chore.kind);
        }
    }
    host->noticed.count = 0;
    return floor;
}

uint32_t rw_host_begin_destroying(rw_script_host *host) {
    uint32_t floor = host->chores.count;
    rw_nodes dying = rw_engine_dying(host->engine);
    for (uint32_t i = 0; i < dying.count; i++) {
        for (rw_instance *one = rw_host_instance_from(host, dying.items[i], 0); one;
             one = one->next)
            push(host, one, RW_CHORE_END);
    }
    for (uint32_t low = floor, high = host->chores.count; low + 1 < high; low++, high--) {
        rw_chore first = host->chores.items[low];
        host->chores.items[low] = host->chores.items[high - 1];
        host->chores.items[high - 1] = first;
    }
    return floor;
}

/* Each of these is true if the language has a part in the chore. */

static bool end(rw_script_host *host, rw_instance *instance) {
    if (instance->has_ended)
        return false;
    instance->has_ended = true;
    rw_host_leave_group(host, instance);
    rw_instance_mark(host, instance);
    rw_instance_refresh(host, instance);
    push(host, instance, RW_CHORE_AFTER_END);
    instance->outer = host->maker;
    host->maker = instance;
    return instance->was_ready && !instance->is_stopped &&
           rw_node_is_valid(host->world, instance->owner.node);
}

static bool load(rw_script_host *host, rw_instance *instance) {
    if (!instance->is_active || instance->stage != RW_INSTANCE_UNLOADED || instance->is_stopped ||
        instance->has_ended)
        return false;
    push(host, instance, RW_CHORE_AFTER_LOAD);
    return true;
}

static bool begin(rw_script_host *host, rw_chore chore) {
    rw_instance *instance = chore.instance;
    instance->chore = (uint8_t)chore.kind;
    switch (chore.kind) {
    case RW_CHORE_END:
        return end(host, instance);
    case RW_CHORE_AFTER_END:
        rw_owner_release(&host->tasks, &instance->owner);
        host->maker = instance->outer;
        return false;
    case RW_CHORE_PARAMS:
        return !instance->has_ended && instance->stage != RW_INSTANCE_UNLOADED;
    case RW_CHORE_AFTER_LOAD:
        /* It is cut short when the script that has spawned it passes a limit. */
        if (instance->stage == RW_INSTANCE_LOADING) {
            host->maker = instance->outer;
            rw_instance_unload(host, instance);
            push(host, instance, RW_CHORE_LOAD);
        }
        return false;
    default:
        return load(host, instance);
    }
}

static bool is_runaway(rw_script_host *host, const rw_instance *instance) {
    return instance->lineage > LONG_LINEAGE && instance->born == host->time->frame &&
           rw_engine_work_clock(host->engine) - instance->lineage_started >
               rw_engine_settings(host->engine)->script_seconds;
}

static bool make_ready(rw_script_host *host, rw_instance *instance) {
    if (instance->stage != RW_INSTANCE_QUEUED)
        return false;
    instance->stage = RW_INSTANCE_LOADED;
    if (!instance->is_active || instance->has_ended || instance->is_stopped)
        return false;
    if (!rw_array_push(host->allocator, &host->undue, instance)) {
        rw_instance_report_memory(host, instance->owner.node);
        return false;
    }
    instance->queued++;
    instance->chore = is_runaway(host, instance) ? RW_CHORE_RUNAWAY
                      : instance->was_ready      ? RW_CHORE_READY_AGAIN
                                                 : RW_CHORE_READY;
    if (!instance->was_ready)
        instance->listener = rw_events_new_listener(host->engine);
    instance->stage = RW_INSTANCE_READY;
    instance->was_ready = true;
    rw_instance_refresh(host, instance);
    host->maker = instance;
    return true;
}

static rw_instance *next_ready(rw_script_host *host) {
    while (host->next_unready < host->unready.count) {
        rw_instance *instance = host->unready.items[host->next_unready++];
        instance->queued--;
        if (make_ready(host, instance))
            return instance;
    }
    host->next_unready = host->unready.count = 0;
    host->maker = NULL;
    host->language.has_work = host->noticed.count > 0;
    return NULL;
}

rw_instance *rw_host_next_chore(rw_script_host *host, uint32_t floor, bool readies) {
    rw_host_read_notices(host);
    while (host->chores.count > floor) {
        rw_chore chore = host->chores.items[--host->chores.count];
        chore.instance->queued--;
        if (begin(host, chore))
            return chore.instance;
    }
    return readies ? next_ready(host) : NULL;
}
