#ifndef RW_ECS_QUERY_H
#define RW_ECS_QUERY_H

#include "ecs/ecs.h"

void rw_queries_free(rw_ecs *ecs);

#endif
