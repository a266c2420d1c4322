#ifndef RW_CORE_ECS_QUERY_H
#define RW_CORE_ECS_QUERY_H

#include "core/ecs/ecs.h"

void rw_queries_free(rw_ecs *ecs);

#endif
