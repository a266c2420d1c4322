/* What the files of the particles plugin share. */
#ifndef RW_MODULES_PARTICLES_STATE_H
#define RW_MODULES_PARTICLES_STATE_H

#include "modules/particles/instance.h"
#include "rowan/particles.h"
#include "rowan/query.h"

/* An instance, with whose it is. */
typedef struct rw_playing {
    rw_effect_instance instance;
    uint64_t id;
    rw_node emitter; /* null for one of vfx.play, and for one that has outlived its node */
    uint32_t scene;  /* how many had been left when it began */
    bool when_paused;
    bool has_jumped; /* its emitter has been teleported since the last step */
} rw_playing;

typedef struct rw_effects {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component emitter, link; /* the second is private, and holds the id of a node's playing */
    rw_watch *changes, *jumps;
    RW_ARRAY(rw_playing) playings; /* by rising id */
    uint64_t last_id, starts;
    uint64_t asset_generation;
    rw_arena scratch;
} rw_effects;

/* It has not started. NULL when memory runs out. The pointer lives until the next is added. */
rw_playing *rw_playing_add(rw_effects *effects, const rw_effect *effect,
                           const rw_transform *placement);

/* NULL once it is over. */
rw_playing *rw_playing_find(const rw_effects *effects, uint64_t id);

/* Starts its timeline, with chances that follow from the game's seed and the starts before it. */
void rw_playing_start(rw_effects *effects, rw_playing *playing);

/* The system and the painter. */
void rw_playings_step(rw_engine *engine, double seconds, void *user);
void rw_playings_paint(rw_canvas *canvas, void *user);

/* Brings the playings of the emitters that have changed into line with them. */
void rw_emitters_catch_up(rw_effects *effects);

rw_status rw_emitters_register(rw_effects *effects);
rw_status rw_effects_add_operations(rw_effects *effects);

#endif
