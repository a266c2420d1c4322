/* Touches between nodes, on their way from a simulation to scripts. */
#ifndef ROWAN_EXTEND_TOUCHES_H
#define ROWAN_EXTEND_TOUCHES_H

#include "rowan/engine.h"
#include "rowan/extend/value.h"
#include "rowan/maths.h"

typedef enum rw_touch_stage {
    RW_TOUCH_ENTER,
    RW_TOUCH_STAY,
    RW_TOUCH_EXIT,
} rw_touch_stage;

/* A touch as one node is told of it. */
typedef struct rw_touch {
    rw_node node, other;
    rw_node collider, other_collider; /* in an exit, either may be dead */
    rw_touch_stage stage;
    bool is_trigger;
    rw_vec3 point;  /* in the world */
    rw_vec3 normal; /* toward `node` */
} rw_touch;

/* Queues a touch, if its node has scripts. An enter or an exit is also an event for that node. */
void rw_touches_add(rw_engine *engine, const rw_touch *touch);

/* For the systems of RW_PHASE_TOUCHES and RW_PHASE_DESTROY, after which they are forgotten.
 * NULL past the last. */
const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index);

/* The table that a script gets as `hit`. NULL when memory runs out. */
rw_value *rw_touch_hit(rw_arena *arena, const rw_touch *touch);

#endif
