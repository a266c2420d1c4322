/* The engine's own rows of the script API, one file for each topic. */
#ifndef RW_ENGINE_OPERATIONS_TOPICS_H
#define RW_ENGINE_OPERATIONS_TOPICS_H

#include "engine/operations/glue.h"

rw_status rw_operations_add(rw_engine *engine);

typedef struct rw_topic {
    const char *heading;
    const rw_operation *rows;
    size_t count;
} rw_topic;

extern const rw_topic rw_tree_topic, rw_space_topic, rw_component_topic, rw_script_topic,
    rw_finding_topic, rw_scene_topic, rw_saves_topic, rw_time_topic, rw_input_topic;

#endif
