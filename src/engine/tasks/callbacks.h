/* The timers and subscriptions of C, as the frame drives them. */
#ifndef RW_ENGINE_TASKS_CALLBACKS_H
#define RW_ENGINE_TASKS_CALLBACKS_H

#include "rowan/engine.h"

/* Holds or ends each as its owner node stands now. Game time must not move on before this. */
void rw_callbacks_follow_owners(rw_engine *engine);

void rw_callbacks_fire_timers(rw_engine *engine);
void rw_callbacks_deliver_events(rw_engine *engine);
void rw_callbacks_leave_scene(rw_engine *engine);
void rw_callbacks_free(rw_engine *engine);

#endif
