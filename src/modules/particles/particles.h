/* Plays effect files: `particle_emitter` and `vfx.play`. */
#ifndef RW_MODULES_PARTICLES_PARTICLES_H
#define RW_MODULES_PARTICLES_PARTICLES_H

#include "rowan/engine.h"

extern const rw_plugin rw_particles_plugin;

#endif
