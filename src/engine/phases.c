#include "engine/phases.h"

#include "core/tree/destruction.h"
#include "engine/interpolation.h"
#include "engine/languages.h"
#include "engine/state.h"
#include "engine/systems.h"
#include "engine/touches.h"

void rw_engine_run_phase(rw_engine *engine, rw_phase phase, double seconds) {
    rw_languages_lead(engine, phase, seconds);
    rw_systems_run(engine, phase, seconds);
    rw_languages_settle(engine);
}

rw_nodes rw_engine_dying(const rw_engine *engine) {
    return (rw_nodes){engine->world->condemned + engine->first_dying, engine->dying_count};
}

void rw_engine_destroy_queued(rw_engine *engine) {
    rw_world *world = engine->world;
    rw_languages_settle(engine);
    while (world->doomed_count > 0) {
        while (world->doomed_count > 0) {
            engine->first_dying = world->condemned_count;
            engine->dying_count = rw_world_condemn(world);
            rw_systems_run(engine, RW_PHASE_RELEASE, engine->time.dt);
            rw_engine_run_phase(engine, RW_PHASE_DESTROY, engine->time.dt);
            rw_touches_clear(engine);
        }
        engine->dying_count = 0;
        rw_world_free_queued(world);
        rw_languages_settle(engine);
    }
}

void rw_engine_flush(void *user) {
    rw_engine *engine = user;
    if (!engine->is_between_frames || !rw_languages_may_run(engine))
        return;
    engine->is_between_frames = false;
    rw_interpolation_end(engine);
    rw_engine_destroy_queued(engine);
    rw_interpolation_begin(engine);
    engine->is_between_frames = true;
}
