/* Touches between nodes, on their way from a simulation to the game. */
#ifndef ROWAN_EXTEND_TOUCHES_H
#define ROWAN_EXTEND_TOUCHES_H

#include "rowan/touches.h"

/* Adds one to rw_engine_touches. An enter or an exit is also an event for a node with scripts. */
void rw_touches_add(rw_engine *engine, const rw_touch *touch);

#endif
