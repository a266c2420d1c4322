/* The steps of a frame that a start and a scene switch take too. */
#ifndef RW_ENGINE_PHASES_H
#define RW_ENGINE_PHASES_H

#include "rowan/engine.h"

/* Runs the systems of one phase, then the `on_ready` of whatever they spawned. */
void rw_engine_run_phase(rw_engine *engine, rw_phase phase, double seconds);

/* Destroys until nothing is queued. */
void rw_engine_destroy_queued(rw_engine *engine);

/* The rw_world_flush of a started engine. Physics and scripts must hear of each death, which they
 * can between frames; within one, the nodes wait for its end. */
void rw_engine_flush(void *user);

#endif
