/* Where the time has gone, and how much there is of things. */
#ifndef RW_ENGINE_PROFILE_STATS_H
#define RW_ENGINE_PROFILE_STATS_H

#include "rowan/engine.h"
#include "rowan/extend/value.h"

/* Times are milliseconds over the whole run. NULL when memory runs out. */
rw_value *rw_engine_stats(const rw_engine *engine, rw_arena *arena);

#endif
