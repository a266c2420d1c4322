/* One playing of an effect. A particle keeps only what it was born with, and all else follows from
 * its age; so a frame costs nothing for those that are not drawn, and the frame rate changes none.
 */
#ifndef RW_MODULES_PARTICLES_INSTANCE_H
#define RW_MODULES_PARTICLES_INSTANCE_H

#include "modules/particles/effect.h"

enum {
    RW_MAX_PARTICLES = 1000000, /* in an engine; more are not born */
};

/* The first four are in the world or within the emitter, as its track says. */
typedef struct rw_particle {
    rw_vec3 origin;
    rw_quat heading; /* takes +Y to the way that its birthplace sends it */
    float scale;
    rw_vec3f inherited_velocity;
    double birth;
    float life;
    uint64_t seed;
} rw_particle;

typedef RW_ARRAY(rw_particle) rw_particles;

typedef struct rw_effect_instance {
    const rw_effect *effect;
    uint64_t seed;
    rw_transform placement;
    double time;       /* since it was made */
    double start_time; /* of its effect's timeline */
    bool is_emitting;
    rw_particles *tracks; /* as many as the effect has */
} rw_effect_instance;

/* False when memory runs out. Free it either way. */
bool rw_effect_instance_open(rw_effect_instance *instance, const rw_allocator *allocator,
                             const rw_effect *effect, const rw_transform *placement);
void rw_effect_instance_free(rw_effect_instance *instance, const rw_allocator *allocator);

/* Starts the timeline from the top. The particles that are there live on. */
void rw_effect_instance_start(rw_effect_instance *instance, uint64_t seed);

/* Moves it on in time, and to a new place. Each birth takes one from `*births_left`. False when
 * memory runs out. */
bool rw_effect_instance_step(rw_effect_instance *instance, const rw_allocator *allocator,
                             const rw_transform *placement, double seconds, uint32_t *births_left);

uint32_t rw_effect_instance_count(const rw_effect_instance *instance);

/* A particle as it is now, in the world. */
typedef struct rw_particle_state {
    rw_vec3 position, velocity;
    rw_vec3 rotation; /* Euler angles */
    double size, age, life_share;
    rw_color color;
} rw_particle_state;

rw_particle_state rw_particle_now(const rw_effect_instance *instance, const rw_track *track,
                                  const rw_particle *particle);

#endif
