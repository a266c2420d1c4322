#include "engine/attempt.h"

#include "engine/events.h"
#include "engine/state.h"

void rw_attempt_begin(rw_engine *engine, rw_attempt *attempt) {
    *attempt = (rw_attempt){.events_waiting = rw_events_waiting(engine),
                            .time_scale = engine->time.scale,
                            .paused = rw_engine_is_paused(engine),
                            .quitting = engine->quitting,
                            .quit_status = engine->quit_status};
    memcpy(attempt->next_scene, engine->next_scene, sizeof attempt->next_scene);
    rw_journal_begin(engine->world, &attempt->journal);
}

void rw_attempt_end(rw_engine *engine, const rw_attempt *attempt, bool undo) {
    if (undo) {
        rw_events_retract(engine, attempt->events_waiting);
        engine->time.scale = attempt->time_scale;
        rw_engine_set_paused(engine, attempt->paused);
        engine->quitting = attempt->quitting;
        engine->quit_status = attempt->quit_status;
        memcpy(engine->next_scene, attempt->next_scene, sizeof engine->next_scene);
    }
    rw_journal_end(engine->world, undo);
}
