/* Particle effects. Part of librowan.
 *
 * In an engine without the module, each function gives RW_INVALID, or nothing. A failure sets
 * rw_engine_last_error. */
#ifndef ROWAN_PARTICLES_H
#define ROWAN_PARTICLES_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

/* RW_BUILTIN_PARTICLE_EMITTER */
typedef struct rw_particle_emitter {
    const char *effect;
    bool playing, auto_play;
} rw_particle_emitter;

/* One playing of an effect. It may be over, which no function takes for an error. */
typedef struct rw_vfx {
    uint64_t id;
} rw_vfx;

/* Plays an effect file, or `vfx/NAME.vfx.ron`, in the world and with no node. It ends with the
 * scene at the latest. One that cannot be loaded is reported once, and is over at once. `vfx` may
 * be NULL. */
rw_status rw_vfx_play(rw_engine *engine, const char *effect, const rw_transform *placement,
                      rw_vfx *vfx);

/* No more particles are born, and those that are there live out. */
void rw_vfx_stop(rw_engine *engine, rw_vfx vfx);

/* True until it has ended and its last particle has gone. */
bool rw_vfx_is_playing(rw_engine *engine, rw_vfx vfx);

#ifdef __cplusplus
}
#endif

#endif
