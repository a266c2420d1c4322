/* Runs the plugins' checks of whole nodes, and finds the place of each fault. */
#ifndef RW_AUTHORING_CHECK_NODES_H
#define RW_AUTHORING_CHECK_NODES_H

#include "core/scene/library.h"
#include "rowan/engine.h"

/* Start it with the first two, and free the map. A lack of memory marks the arena. */
typedef struct rw_node_checker {
    rw_engine *engine;
    rw_arena *arena;
    rw_map told; /* messages, each with the number of the first file that had it */
    uint32_t file_count;
} rw_node_checker;

/* For the library's `on_expanded`. A fault that an instance only inherits is told once, for its
 * prefab. */
void rw_check_nodes(rw_node_checker *checker, const rw_prefab *prefab);

#endif
