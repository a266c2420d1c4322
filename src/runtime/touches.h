/* Touches between nodes, on their way from a simulation to scripts and systems. */
#ifndef RW_RUNTIME_TOUCHES_H
#define RW_RUNTIME_TOUCHES_H

#include "rowan/engine.h"
#include "rowan/maths.h"

typedef enum rw_touch_stage {
    RW_TOUCH_ENTER,
    RW_TOUCH_STAY,
    RW_TOUCH_EXIT,
} rw_touch_stage;

typedef struct rw_touch {
    rw_node first, second;
    rw_touch_stage stage;
    bool is_trigger;
    rw_vec3 point;  /* in the world */
    rw_vec3 normal; /* from `second` toward `first` */
} rw_touch;

/* Queues a touch. An enter or an exit is also an event for the `on_event` of each node. */
void rw_touches_add(rw_engine *engine, const rw_touch *touch);

/* For the systems of RW_PHASE_TOUCHES and RW_PHASE_DESTROY, after which they are forgotten.
 * NULL past the last. */
const rw_touch *rw_touch_at(const rw_engine *engine, uint32_t index);

#endif
