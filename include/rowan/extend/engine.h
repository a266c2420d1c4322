/* What the engine offers to the plugins that are built with it, beyond the public headers. */
#ifndef RW_ENGINE_SERVICES_H
#define RW_ENGINE_SERVICES_H

#include "core/base/diagnostics.h"
#include "engine/project/project.h"
#include "rowan/engine.h"

enum {
    RW_PHASE_COUNT = RW_PHASE_DRAW + 1,
};

/* Within an rw_property. */
#define RW_RANGE(low, high) .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = (low), .max = (high)

typedef struct rw_time {
    uint64_t frame;  /* from 1; 0 during the first `on_ready` */
    double now;      /* game time: scaled, and still while paused */
    double unpaused; /* the same, but it goes on while paused */
    double real_now;
    double real_dt, dt;
    double scale;
    double tick;     /* the length of one */
    double unticked; /* game time that no tick has covered yet */
    bool paused;
    uint64_t game_frame; /* the last frame that did not begin in a pause */
} rw_time;

typedef enum rw_frame_stage {
    RW_STAGE_BEFORE_TICKS,
    RW_STAGE_TICK,
    RW_STAGE_AFTER_TICKS,
} rw_frame_stage;

rw_frame_stage rw_engine_stage(const rw_engine *engine);
const rw_allocator *rw_engine_allocator(const rw_engine *engine);
const rw_files *rw_engine_files(const rw_engine *engine);
rw_diagnostics *rw_engine_diagnostics(const rw_engine *engine);
const rw_project *rw_engine_project(const rw_engine *engine);
const rw_engine_options *rw_engine_settings(const rw_engine *engine);
const rw_time *rw_engine_time(const rw_engine *engine);

/* Seconds, for limits and reloading; never for play. */
static inline double rw_engine_clock(const rw_engine *engine) {
    const rw_engine_options *options = rw_engine_settings(engine);
    return options->clock(options->user);
}

/* Seconds in which this thread has been running, for scripts' limits: a process that is suspended
 * or starved has done nothing wrong. It is exact to a millisecond. A clock from the options is
 * taken as it is. */
double rw_engine_work_clock(rw_engine *engine);

/* For tools: a fault in the project file or a schema is reported, and the rest is set up. */
rw_status rw_engine_create_despite_faults(const char *path, const rw_engine_options *options,
                                          rw_engine **engine);

bool rw_engine_has_quit(const rw_engine *engine);

/* From 0 up to, but not including, 1. It follows from the seed alone. */
double rw_engine_random(rw_engine *engine);
void rw_engine_seed(rw_engine *engine, uint64_t seed);

/* Sets a figure that `--stats` shows, such as "draw_calls". The name must outlive the engine. */
void rw_engine_set_counter(rw_engine *engine, const char *name, double value);

#endif
