/* A stretch of script code whose lasting effects on the game can be taken back, as when a reload
 * fails halfway. What it has written to the nodes that were there before stays. */
#ifndef RW_ENGINE_ATTEMPT_H
#define RW_ENGINE_ATTEMPT_H

#include "core/tree/journal.h"
#include "rowan/engine.h"

/* How things stood at its beginning. */
typedef struct rw_attempt {
    rw_journal journal;
    uint32_t events_waiting;
    double time_scale;
    bool paused, quitting;
    int quit_status;
    char next_scene[RW_PATH_SIZE];
} rw_attempt;

void rw_attempt_begin(rw_engine *engine, rw_attempt *attempt);

/* With `undo`, drops the nodes and the events that it has made, and takes back a destruction, a
 * pause, a time scale, a scene switch or a quit that it has asked for. */
void rw_attempt_end(rw_engine *engine, const rw_attempt *attempt, bool undo);

#endif
