/* Touches, as the languages read them. */
#ifndef RW_ENGINE_TOUCHES_H
#define RW_ENGINE_TOUCHES_H

#include "rowan/extend/touches.h"
#include "rowan/extend/value.h"

/* Those of rw_engine_touches whose nodes have scripts. NULL past the last. */
const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index);

/* The table that a script gets as `hit`. NULL when memory runs out. */
rw_value *rw_touch_hit(rw_arena *arena, const rw_touch *touch);

void rw_touches_clear(rw_engine *engine);

#endif
