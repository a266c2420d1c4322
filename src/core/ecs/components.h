/* Changes to nodes' components, with their callbacks, now or once the ECS is unlocked. */
#ifndef RW_CORE_ECS_COMPONENTS_H
#define RW_CORE_ECS_COMPONENTS_H

#include "core/ecs/ecs.h"

static inline void rw_ecs_lock(rw_ecs *ecs) {
    ecs->locks++;
}

rw_status rw_ecs_run_commands(rw_ecs *ecs);

/* The last unlock runs the commands that have waited, and returns their first failure. */
static inline rw_status rw_ecs_unlock(rw_ecs *ecs) {
    if (ecs->locks == 1 && (ecs->commands.count > 0 || ecs->must_sync_all))
        return rw_ecs_run_commands(ecs);
    ecs->locks--;
    return RW_OK;
}

/* Like rw_node_set, for a live node and data that owns its references. It takes them over, even
 * when it fails. */
rw_status rw_ecs_set_owned(rw_ecs *ecs, rw_node node, rw_component component, const void *data);

/* What the component will be once waiting commands have run; NULL if it will be absent. */
const void *rw_ecs_get_latest(const rw_ecs *ecs, rw_node node, rw_component component);

/* Tells the callback and the watches that a cell has been written. The ECS must be locked. */
void rw_ecs_announce_change(rw_ecs *ecs, const rw_schema *schema, rw_node node, void *data);

/* Tells them of every component of a row that was filled directly. The ECS must be locked. */
void rw_ecs_announce_row(rw_ecs *ecs, rw_node node);

/* The row follows, with callbacks, at the last unlock. The ECS must be locked. */
void rw_ecs_set_active(rw_ecs *ecs, uint32_t slot, bool active);

/* Detaches every component for good. The ECS must be locked, with no query running. */
void rw_ecs_strip(rw_ecs *ecs, uint32_t slot);

#endif
