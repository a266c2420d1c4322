/* Makes, grows and frees an ECS. */
#ifndef RW_CORE_ECS_LIFECYCLE_H
#define RW_CORE_ECS_LIFECYCLE_H

#include "core/ecs/ecs.h"

/* On a zeroed ECS with its allocator set. Free it even if this fails. */
bool rw_ecs_init(rw_ecs *ecs);

void rw_ecs_free(rw_ecs *ecs);

/* Makes room for `capacity` slots. */
bool rw_ecs_resize(rw_ecs *ecs, uint32_t capacity);

#endif
