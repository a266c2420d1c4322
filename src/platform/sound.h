/* The system's sound output, which plays a mixer. miniaudio fits the mix to its rate and its
 * channels, mono included. One that is missing or has been lost is opened as soon as it can be. */
#ifndef RW_MODULES_AUDIO_DEVICE_H
#define RW_MODULES_AUDIO_DEVICE_H

#include "modules/audio/mixer.h"

enum {
    RW_DEVICE_RATE = 48000, /* of its mixer */
};

typedef struct rw_device rw_device;

/* NULL when memory runs out. The mixer must outlive it. */
rw_device *rw_device_create(const rw_allocator *allocator, rw_mixer *mixer);
void rw_device_destroy(rw_device *device);

/* Call in each frame, with its length in real time. Gives whether the output is playing. */
bool rw_device_tend(rw_device *device, double seconds);

#endif
