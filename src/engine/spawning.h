/* Prefabs by name, with a last error that says what is wrong. */
#ifndef RW_ENGINE_SPAWNING_H
#define RW_ENGINE_SPAWNING_H

#include "rowan/game.h"

rw_status rw_engine_open_prefab(rw_engine *engine, const char *name, rw_prefab **prefab);

/* Says in the last error what RW_LIMIT means. Returns `status`. */
rw_status rw_engine_explain_spawning(rw_engine *engine, rw_status status);

#endif
