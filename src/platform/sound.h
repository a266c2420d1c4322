/* The system's sound output, which fits stereo samples to its own rate and channels. One that is
 * missing or has been lost is opened as soon as it can be. */
#ifndef RW_PLATFORM_SOUND_H
#define RW_PLATFORM_SOUND_H

#include "rowan/base.h"

enum {
    RW_SOUND_RATE = 48000, /* of the samples that it is given */
};

typedef struct rw_sound_output rw_sound_output;

/* Fills that many pairs of left and right. It is called on another thread. */
typedef void rw_sound_source(void *user, float *samples, uint32_t frames);

/* NULL when memory runs out, and in a program that is built without sound. */
rw_sound_output *rw_sound_output_create(const rw_allocator *allocator, rw_sound_source *source,
                                        void *user);

/* Accepts NULL. */
void rw_sound_output_destroy(rw_sound_output *output);

/* Call in each frame, with its length in real time. Gives whether the output is playing. */
bool rw_sound_output_update(rw_sound_output *output, double seconds);

#endif
