/* The order of a frame. */
#include "core/scene/reload.h"
#include "engine/events.h"
#include "engine/input/input.h"
#include "engine/interpolation.h"
#include "engine/languages.h"
#include "engine/pause.h"
#include "engine/phases.h"
#include "engine/scenes.h"
#include "engine/state.h"
#include "engine/systems.h"
#include "engine/tasks/callbacks.h"
#include "engine/touches.h"

#include <math.h>

enum {
    /* A frame runs the ticks of at most a fifteenth of a second, and at least this many. A slower
     * machine drops the rest, rather than fall further behind with each frame. */
    LEAST_TICK_CAP = 8,
    SLOWEST_FRAME_RATE = 15,
};

bool rw_engine_runs(const rw_engine *engine, rw_node node) {
    return rw_node_takes_part(engine->world, node) &&
           (!engine->time.paused || rw_node_when_paused(engine->world, node));
}

rw_frame_stage rw_engine_stage(const rw_engine *engine) {
    return engine->stage;
}

static void advance_time(rw_time *time, double seconds) {
    time->frame++;
    if (!time->paused)
        time->game_frame = time->frame;
    time->real_dt = seconds;
    time->dt = seconds * time->scale;
    time->real_now += seconds;
    time->unpaused += time->dt;
    if (time->paused)
        return;
    time->now += time->dt;
    time->unticked += time->dt;
}

/* A pause begins between ticks, so that no tick is half done. */
static void run_tick(rw_engine *engine) {
    double seconds = engine->time.tick;
    engine->stage = RW_STAGE_TICK;
    rw_input_begin_tick(&engine->input);
    rw_engine_run_phase(engine, RW_PHASE_FIXED_UPDATE, seconds);
    rw_engine_run_phase(engine, RW_PHASE_PHYSICS, seconds);
    rw_engine_run_phase(engine, RW_PHASE_TOUCHES, seconds);
    rw_touches_clear(engine);
    rw_input_end_tick(&engine->input);
    rw_interpolation_sync(engine);
    engine->stage = RW_STAGE_BEFORE_TICKS;
    rw_pause_begin_if_wanted(engine);
}

/* The ticks of a pause keep a count of their own. The game's wait, and go on where they were. */
static void run_ticks(rw_engine *engine) {
    rw_time *time = &engine->time;
    rw_pause_reach(engine, RW_PHASE_FIXED_UPDATE);
    bool is_paused = time->paused;
    rw_interpolation_sync(engine);
    if (is_paused)
        engine->unticked_in_pause += time->dt;
    double *unticked = is_paused ? &engine->unticked_in_pause : &time->unticked;
    double due = floor(*unticked / time->tick + 1e-6);
    double cap = fmax(LEAST_TICK_CAP, ceil(time->scale / time->tick / SLOWEST_FRAME_RATE));
    *unticked -= fmax(due - cap, 0) * time->tick;
    for (int left = (int)fmin(due, cap); left > 0 && time->paused == is_paused; left--) {
        *unticked = fmax(0, *unticked - time->tick);
        run_tick(engine);
    }
    engine->stage = RW_STAGE_AFTER_TICKS;
}

static void run_step(rw_engine *engine, rw_phase phase) {
    rw_pause_reach(engine, phase);
    rw_engine_run_phase(engine, phase, engine->time.dt);
}

static void propagate(rw_engine *engine) {
    double start = rw_profile_clock(engine);
    rw_world_propagate(engine->world);
    engine->seconds_propagating += rw_profile_clock(engine) - start;
}

/* As for an asset, a fault is shown and does not change the exit status. */
static void look_at_prefabs(rw_engine *engine) {
    rw_diagnostics *diagnostics = rw_engine_diagnostics(engine);
    uint32_t errors = diagnostics->errors;
    engine->prefab_reloads += rw_library_reload(engine->library);
    diagnostics->errors = errors;
}

uint32_t rw_engine_prefab_reloads(const rw_engine *engine) {
    return engine->prefab_reloads;
}

void rw_engine_reload_prefabs(rw_engine *engine) {
    for (int look = 0; engine->options.hot_reload && look < 2; look++)
        look_at_prefabs(engine);
}

/* A client is slow to look, so that its server is first and says when. */
static void poll_prefabs(rw_engine *engine) {
    double seconds_between_looks = engine->follows_server ? 1 : 0.1;
    if (engine->library->prefabs.count == 0)
        return;
    double now = rw_engine_clock(engine);
    if (fabs(now - engine->last_prefab_look) < seconds_between_looks)
        return;
    engine->last_prefab_look = now;
    look_at_prefabs(engine);
}

bool rw_engine_frame(rw_engine *engine, double seconds) {
    if (!engine->started || engine->quitting)
        return false;
    engine->is_between_frames = false;
    rw_systems_order(engine);
    rw_interpolation_end(engine);
    rw_callbacks_follow_owners(engine);
    advance_time(&engine->time, isfinite(seconds) && seconds > 0 ? seconds : 0);
    engine->stage = RW_STAGE_BEFORE_TICKS;
    rw_arena_reset(&engine->call_arena);
    rw_assets_collect(engine->assets);
    if (engine->options.hot_reload) {
        rw_assets_poll(engine->assets);
        poll_prefabs(engine);
    }
    /* A frame that only finishes another keeps its input for the next, which all can see. */
    rw_input_begin_frame(&engine->input, engine->time.paused && !engine->pause.is_wanted);
    run_step(engine, RW_PHASE_INPUT);
    run_step(engine, RW_PHASE_UPDATE);
    rw_callbacks_fire_timers(engine);
    run_ticks(engine);
    rw_interpolation_begin(engine);
    run_step(engine, RW_PHASE_ANIMATION);
    run_step(engine, RW_PHASE_LATE_UPDATE);
    rw_engine_run_phase(engine, RW_PHASE_UI, engine->time.dt);
    rw_interpolation_end(engine);
    rw_pause_reach(engine, RW_PHASE_EVENTS);
    rw_events_turn(engine);
    rw_languages_begin_events(engine);
    rw_callbacks_deliver_events(engine);
    rw_engine_run_phase(engine, RW_PHASE_EVENTS, engine->time.dt);
    rw_pause_reach(engine, RW_PHASE_DESTROY);
    rw_engine_destroy_queued(engine);
    rw_engine_switch_scene(engine);
    rw_languages_step_test(engine);
    rw_interpolation_begin(engine);
    propagate(engine);
    rw_systems_run(engine, RW_PHASE_DRAW, engine->time.dt);
    engine->is_between_frames = true;
    return !engine->quitting;
}
