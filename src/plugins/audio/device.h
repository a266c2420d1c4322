/* OpenAL. It is told afresh in each frame what should be heard, and makes its channels agree. */
#ifndef RW_PLUGINS_AUDIO_DEVICE_H
#define RW_PLUGINS_AUDIO_DEVICE_H

#include "plugins/audio/clip.h"

enum {
    RW_CHANNEL_COUNT = 64,
};

/* One sound, as it should be heard now. */
typedef struct rw_cue {
    uint64_t id;
    const rw_audio_clip *clip;
    double seconds; /* how far it has got; read only when it is given a channel */
    double gain, pitch;
    rw_vec3 direction; /* from the listener, who looks along -Z */
    bool is_placed, is_looped, is_held;
    /* Its time is up. A device lags behind the game, so what it has begun it may finish. */
    bool is_over;
} rw_cue;

typedef struct rw_device rw_device;

/* A `loopback_rate` of 0 opens the sound card. NULL if it cannot be opened. */
rw_device *rw_device_open(const rw_allocator *allocator, int loopback_rate);
void rw_device_close(rw_device *device);

/* At most RW_CHANNEL_COUNT. What played before and is not among them stops. */
void rw_device_play(rw_device *device, const rw_cue *cues, uint32_t count);

void rw_device_render(rw_device *device, float *samples, int frames);

#endif
