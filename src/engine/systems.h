/* The systems of each phase, and their order. */
#ifndef RW_ENGINE_SYSTEMS_H
#define RW_ENGINE_SYSTEMS_H

#include "rowan/engine.h"

/* Puts those that have been added where they ask to be. False, with a report, if that cannot be. */
bool rw_systems_order(rw_engine *engine);

void rw_systems_run(rw_engine *engine, rw_phase phase, double seconds);

#endif
