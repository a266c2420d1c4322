/* Runs the plugins' checks of whole nodes, and finds the place of each fault. */
#ifndef RW_EDIT_CHECK_NODES_H
#define RW_EDIT_CHECK_NODES_H

#include "rowan/engine.h"
#include "scene/library.h"

typedef struct rw_built_file {
    const rw_prefab *prefab;
    /* Where each node begins. One inside an instance has the place of that instance. */
    const uint32_t *offsets;
} rw_built_file;

/* For the library's `on_built`. `offsets` is NULL when memory runs out. */
rw_built_file rw_built_file_of(const rw_prefab *prefab, rw_arena *arena);

/* Prefabs must come before the files that use them: a fault that an instance only inherits is told
 * once, for the prefab. A lack of memory marks the arena. */
void rw_check_nodes(rw_engine *engine, rw_arena *arena, const rw_built_file *files, uint32_t count);

#endif
