/* The order in which instances run. */
#include "rowan/node.h"
#include "script/host/host.h"

#include <string.h>

static rw_script_group *group_of(const rw_script_host *host, const rw_instance *instance) {
    return &instance->file->groups[rw_node_equal(instance->owner.node, rw_world_root(host->world))];
}

bool rw_host_join_group(rw_script_host *host, rw_instance *instance) {
    rw_script_group *group = group_of(host, instance);
    if (!group->is_listed)
        group->is_listed =
            rw_array_reserve(host->allocator, &host->audience, host->order.count + 1) &&
            rw_array_push(host->allocator, &host->order, group);
    instance->place = group->instances.count;
    return group->is_listed && rw_array_push(host->allocator, &group->instances, instance);
}

void rw_host_leave_group(rw_script_host *host, rw_instance *instance) {
    rw_script_group *group = group_of(host, instance);
    group->instances.items[instance->place] = NULL;
    group->gaps++;
    host->has_gaps = true;
}

static void close_gaps(rw_script_host *host, rw_script_group *group) {
    uint32_t kept = 0;
    for (uint32_t place = 0; place < group->instances.count; place++) {
        rw_instance *instance = group->instances.items[place];
        if (!instance)
            continue;
        if (place != kept)
            rw_instance_mark(host, instance);
        instance->place = kept;
        group->instances.items[kept++] = instance;
    }
    group->instances.count = kept;
    group->gaps = 0;
}

void rw_host_list_new(rw_script_host *host) {
    for (rw_script_group **order = host->order.items; host->listed < host->order.count;) {
        rw_script_group *group = order[host->listed];
        uint32_t place = host->listed++;
        for (; group->is_on_root && place > 0 && !order[place - 1]->is_on_root; place--)
            order[place] = order[place - 1];
        order[place] = group;
    }
}

void rw_host_tidy(rw_script_host *host, bool drops_empty) {
    rw_host_list_new(host);
    if (!host->has_gaps && !drops_empty)
        return;
    host->has_gaps = false;
    host->listed = 0;
    for (uint32_t i = 0; i < host->order.count; i++) {
        rw_script_group *group = host->order.items[i];
        if (group->gaps > group->instances.count / 4)
            close_gaps(host, group);
        group->is_listed = !drops_empty || group->instances.count > 0;
        if (group->is_listed)
            host->order.items[host->listed++] = group;
    }
    host->order.count = host->listed;
}
