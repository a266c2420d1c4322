/* Collisions and triggers, as nodes are told of them. Part of librowan. */
#ifndef ROWAN_TOUCHES_H
#define ROWAN_TOUCHES_H

#include "rowan/engine.h"
#include "rowan/maths.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_touch_stage {
    RW_TOUCH_ENTER,
    RW_TOUCH_STAY,
    RW_TOUCH_EXIT,
} rw_touch_stage;

/* Each of two nodes that touch has one, in which it is `node`. Every enter gets its exit. */
typedef struct rw_touch {
    rw_node node, other;
    rw_node collider, other_collider; /* in an exit, either may be dead */
    rw_touch_stage stage;
    bool is_trigger;
    rw_vec3 point;  /* in the world */
    rw_vec3 normal; /* toward `node` */
} rw_touch;

typedef struct rw_touches {
    const rw_touch *items;
    uint32_t count;
} rw_touches;

/* In RW_PHASE_TOUCHES, the tick's touches of every node. In RW_PHASE_DESTROY, the exits that the
 * nodes of this wave cause by dying. They live until the system that asks returns. */
rw_touches rw_engine_touches(const rw_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
