/* miniaudio's engine. It is told afresh in each frame what should be heard, and makes its channels
 * agree. It has no device of its own, so one can be lost and another opened beneath it. */
#ifndef RW_MODULES_AUDIO_MIXER_H
#define RW_MODULES_AUDIO_MIXER_H

#include "modules/audio/clip.h"

enum {
    RW_CHANNEL_COUNT = 64,
};

/* One sound, as it should be heard now. */
typedef struct rw_cue {
    uint64_t id;
    const rw_audio_clip *clip;
    double seconds; /* how far it has got; read only when it is given a channel */
    double gain, pitch;
    double pan; /* of one that is placed: from -1, the left, to 1 */
    bool is_placed, is_looped, is_held;
    /* Its time is up. A device lags behind the game, so what it has begun it may finish. */
    bool is_over;
} rw_cue;

typedef struct rw_mixer rw_mixer;

/* It mixes in stereo, at `rate` frames a second. NULL when memory runs out. */
rw_mixer *rw_mixer_open(const rw_allocator *allocator, int rate);
void rw_mixer_close(rw_mixer *mixer);

/* At most RW_CHANNEL_COUNT. What played before and is not among them stops. */
void rw_mixer_play(rw_mixer *mixer, const rw_cue *cues, uint32_t count);

/* Holds every sound where it is, until the next rw_mixer_play. */
void rw_mixer_hold(rw_mixer *mixer);

/* Mixes the next pairs of left and right samples. One other thread may call this. */
void rw_mixer_render(rw_mixer *mixer, float *samples, uint32_t frames);

#endif
