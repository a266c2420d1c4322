/* What the files of the audio plugin share. */
#ifndef RW_MODULES_AUDIO_STATE_H
#define RW_MODULES_AUDIO_STATE_H

#include "core/base/intern.h"
#include "modules/audio/mixer.h"
#include "platform/sound.h"
#include "rowan/audio.h"
#include "rowan/query.h"

#define RW_LOUDEST 16.0
#define RW_LOWEST_PITCH 0.01
#define RW_HIGHEST_PITCH 16.0

enum {
    /* So that a script that starts a loop in every frame does not slow the game without end. */
    RW_MOST_LOOSE_VOICES = 1024,
};

extern const rw_audio_source rw_default_audio_source;

typedef enum rw_voice_stage {
    RW_VOICE_PLAYING,
    RW_VOICE_OVER, /* for the game; a device may still be finishing it */
    RW_VOICE_GONE,
} rw_voice_stage;

/* One playing of a clip. */
typedef struct rw_voice {
    uint64_t id;
    rw_voice_stage stage;
    rw_audio_source settings; /* with a reference to each of its strings */
    rw_node node;             /* of its audio_source; null for one of audio.play */
    rw_vec3 position;
    double seconds;          /* into the clip, or since it was over */
    double fade, fade_speed; /* it stops when `fade` has come down to 0 */
    uint32_t scene;
    bool when_paused, outlives_scene, is_held;
    bool has_begun; /* it is first heard at the end of a frame, and only then does its time run */
} rw_voice;

typedef struct rw_bus {
    const char *name; /* interned, so that equal names are one pointer */
    double volume;
} rw_bus;

typedef struct rw_audio {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component source, listener;
    rw_query *listeners;
    rw_interner names;
    RW_ARRAY(rw_voice) voices; /* by rising id */
    uint64_t last_id;
    uint32_t loose_starts; /* of audio.play, since their number was last limited */
    RW_ARRAY(rw_bus) buses;
    rw_mixer *mixer;         /* NULL where nothing is heard */
    rw_sound_output *device; /* NULL too where it is mixed into memory */
} rw_audio;

/* voices.c. A pointer to a voice lives until one is next started, or the next frame. */
rw_voice *rw_voice_start(rw_audio *audio, const rw_audio_source *settings); /* NULL: no memory */
rw_voice *rw_voice_find(rw_audio *audio, uint64_t id); /* NULL unless it is playing */
bool rw_voice_adjust(rw_audio *audio, rw_voice *voice, const rw_audio_source *settings);
void rw_voices_advance(rw_audio *audio, double seconds);
void rw_voices_settle(rw_audio *audio); /* at the end of a frame */
void rw_voices_sweep(rw_audio *audio);  /* drops those that are gone */

/* mixing.c */
void rw_audio_limit_voices(rw_audio *audio); /* of audio.play, to RW_MOST_LOOSE_VOICES */
double rw_bus_volume(const rw_audio *audio, const char *name);
rw_status rw_bus_set_volume(rw_audio *audio, const char *name, double volume);
void rw_audio_mix(rw_audio *audio);

/* operations.c */
rw_status rw_audio_add_operations(rw_audio *audio);

#endif
