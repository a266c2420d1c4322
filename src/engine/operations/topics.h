/* The engine's own rows of the script API, one file for each topic. */
#ifndef RW_ENGINE_OPERATIONS_TOPICS_H
#define RW_ENGINE_OPERATIONS_TOPICS_H

#include "engine/operations/glue.h"

rw_status rw_operations_add(rw_engine *engine);

rw_status rw_operations_add_tree(rw_engine *engine);
rw_status rw_operations_add_space(rw_engine *engine);
rw_status rw_operations_add_components(rw_engine *engine);
rw_status rw_operations_add_scenes(rw_engine *engine);
rw_status rw_operations_add_saves(rw_engine *engine);
rw_status rw_operations_add_time(rw_engine *engine);
rw_status rw_operations_add_input(rw_engine *engine);

#endif
