/* Sound. What plays, and when it ends, follows from the frames' lengths alone, so a game runs the
 * same with a sound device and without. Part of librowan.
 *
 * In an engine without the module, each function gives RW_INVALID, or nothing. A failure sets
 * rw_engine_last_error. */
#ifndef ROWAN_AUDIO_H
#define ROWAN_AUDIO_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

/* RW_BUILTIN_AUDIO_SOURCE. RW_BUILTIN_AUDIO_LISTENER has no struct. */
typedef struct rw_audio_source {
    const char *clip, *bus;
    double volume, pitch;
    double min_distance, max_distance;
    bool looped, spatial, auto_play, playing;
    uint64_t voice; /* the engine's own */
} rw_audio_source;

typedef enum rw_sound_lifetime {
    RW_SOUND_USUAL, /* it outlives its scene, unless it is spatial or looped */
    RW_SOUND_ENDS_WITH_SCENE,
    RW_SOUND_OUTLIVES_SCENE,
} rw_sound_lifetime;

typedef struct rw_sound_def {
    const char *clip, *bus;
    double volume; /* from 0 to 16 */
    double pitch;  /* from 0.01 to 16 */
    bool looped;
    bool spatial; /* it comes from `position`, and fades between the two distances */
    rw_vec3 position;
    double min_distance, max_distance;
    bool when_paused; /* one that begins in a pause should set this */
    rw_sound_lifetime lifetime;
} rw_sound_def;

/* One playing of a clip. It may have ended, which no function takes for an error. */
typedef struct rw_sound {
    uint64_t id;
} rw_sound;

/* Flat, once, and as loud as it is. */
rw_sound_def rw_default_sound(const char *clip);

/* `sound` may be NULL. A clip that cannot be loaded is reported once, and is silent. */
rw_status rw_audio_play(rw_engine *engine, const rw_sound_def *def, rw_sound *sound);

/* Ends it at once, or by fading it out. */
void rw_sound_stop(rw_engine *engine, rw_sound sound, double seconds);

/* True until it ends or is stopped, also while a pause holds it. */
bool rw_sound_is_playing(rw_engine *engine, rw_sound sound);

/* These change it while it plays. RW_INVALID outside the range that rw_sound_def gives. */
rw_status rw_sound_set_volume(rw_engine *engine, rw_sound sound, double volume);
rw_status rw_sound_set_pitch(rw_engine *engine, rw_sound sound, double pitch);

/* Scales every sound on a bus, now and later. "master" scales all of them. It is 1 until it is set.
 */
rw_status rw_audio_set_volume(rw_engine *engine, const char *bus, double level);
double rw_audio_volume(rw_engine *engine, const char *bus);

#ifdef __cplusplus
}
#endif

#endif
