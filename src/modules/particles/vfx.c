/* Effects that belong to no node. */
#include "core/base/maths.h"
#include "modules/particles/particles.h"
#include "modules/particles/state.h"
#include "rowan/extend/engine.h"

rw_status rw_vfx_play(rw_engine *engine, const char *effect, const rw_transform *placement,
                      rw_vfx *vfx) {
    rw_effects *effects = rw_engine_module(engine, &rw_particles_plugin);
    if (vfx)
        vfx->id = 0;
    if (!effects)
        return RW_INVALID;
    if (!effect || !*effect)
        return rw_engine_fail(engine, RW_INVALID, "'effect' is empty");
    if (!placement || !rw_vec3_is_finite(placement->position) ||
        !rw_vec3_is_finite(rw_vec3_from_floats(placement->scale)) ||
        !(fabs(rw_quat_dot(placement->rotation, placement->rotation) - 1) < 1e-3))
        return rw_engine_fail(engine, RW_INVALID, "its place must be finite, with a unit rotation");
    const rw_effect *loaded = rw_effect_get(engine, effect);
    if (!loaded)
        return RW_OK;
    rw_playing *playing = rw_playing_add(effects, loaded, placement);
    if (!playing)
        return RW_NO_MEMORY;
    playing->when_paused = rw_engine_time(engine)->paused;
    rw_playing_start(effects, playing);
    if (vfx)
        vfx->id = playing->id;
    return RW_OK;
}

static rw_playing *playing_of(rw_engine *engine, rw_vfx vfx) {
    rw_effects *effects = rw_engine_plugin_state(engine, &rw_particles_plugin);
    return effects ? rw_playing_find(effects, vfx.id) : NULL;
}

void rw_vfx_stop(rw_engine *engine, rw_vfx vfx) {
    rw_playing *playing = playing_of(engine, vfx);
    if (playing)
        playing->instance.is_emitting = false;
}

bool rw_vfx_is_playing(rw_engine *engine, rw_vfx vfx) {
    return playing_of(engine, vfx) != NULL;
}
