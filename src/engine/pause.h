/* A pause stops the game at once, wherever in its frame that is, and the game goes on from that
 * very point: so it misses no hook, and has none twice. What is left of the frame runs when a later
 * frame comes to the same step, with the first one's `dt`. */
#ifndef RW_ENGINE_PAUSE_H
#define RW_ENGINE_PAUSE_H

#include "rowan/engine.h"

/* The frame has come to a step. Those after the events count as RW_PHASE_DESTROY, and all the ticks
 * as RW_PHASE_FIXED_UPDATE. */
void rw_pause_reach(rw_engine *engine, rw_phase step);

/* Begins a pause that has been asked for, as none does within a tick. */
void rw_pause_begin_if_wanted(rw_engine *engine);

/* Ends it at once, for a new scene. */
void rw_pause_clear(rw_engine *engine);

/* Whether the step in hand is being finished, and so is only for those that have missed it. */
bool rw_pause_is_finishing(const rw_engine *engine);

/* Whether a system or a hook that a pause stops is to run now. Each keeps an `owed`, at first 0.
 * Unless the game is paused or a step is being finished this is true, and need not be asked. */
bool rw_pause_gives_turn(rw_engine *engine, uint64_t *owed);

#endif
