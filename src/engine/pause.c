#include "engine/pause.h"

#include "engine/state.h"

void rw_pause_begin_if_wanted(rw_engine *engine) {
    rw_pause *pause = &engine->pause;
    if (!pause->is_wanted || engine->time.paused)
        return;
    engine->time.paused = true;
    pause->frame = engine->time.frame;
    pause->first_step = pause->step;
    pause->dt = engine->time.dt;
    pause->has_skipped = pause->step == RW_PHASE_EVENTS;
}

/* Whether the frame is still where the pause began. Before the hooks and after the events, one
 * frame is as good as another. */
static bool has_just_begun(const rw_engine *engine) {
    const rw_pause *pause = &engine->pause;
    return pause->step == pause->first_step &&
           (pause->frame == engine->time.frame || pause->step == RW_PHASE_INPUT ||
            pause->step == RW_PHASE_DESTROY);
}

static void end(rw_engine *engine) {
    if (engine->time.paused && engine->pause.step != RW_PHASE_DESTROY)
        engine->time.dt = engine->pause.dt;
    engine->time.paused = false;
}

void rw_engine_set_paused(rw_engine *engine, bool paused) {
    engine->pause.is_wanted = paused;
    if (engine->stage == RW_STAGE_TICK)
        return;
    rw_pause_begin_if_wanted(engine);
    if (!paused && has_just_begun(engine) && !engine->pause.has_skipped)
        end(engine);
}

bool rw_engine_is_paused(const rw_engine *engine) {
    return engine->pause.is_wanted;
}

void rw_pause_reach(rw_engine *engine, rw_phase step) {
    rw_pause *pause = &engine->pause;
    bool resumes = engine->time.paused && !pause->is_wanted && step == pause->first_step;
    pause->step = step;
    pause->is_finishing = resumes && step != RW_PHASE_FIXED_UPDATE;
    if (resumes)
        end(engine);
}

void rw_pause_clear(rw_engine *engine) {
    engine->time.paused = engine->pause.is_wanted = false;
}

bool rw_pause_is_finishing(const rw_engine *engine) {
    return engine->pause.is_finishing;
}

bool rw_pause_gives_turn(rw_engine *engine, uint64_t *owed) {
    rw_pause *pause = &engine->pause;
    uint64_t turn = engine->time.game_frame * RW_PHASE_COUNT + pause->step;
    bool is_due = !pause->is_finishing || *owed == turn;
    if (!engine->time.paused) {
        *owed = 0;
        return is_due;
    }
    if (is_due && has_just_begun(engine)) {
        *owed = turn;
        pause->has_skipped = true;
    }
    return false;
}
