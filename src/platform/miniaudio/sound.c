#include "platform/sound.h"

#include "platform/miniaudio/options.h"
#include "platform/terminal.h"
#include "rowan/extend/memory.h"

#include <math.h>
#include <miniaudio.h>
#include <stdatomic.h>

/* In seconds. Each attempt that fails costs its frame a little, so they grow rarer. */
static const double shortest_wait = 0.5;
static const double longest_wait = 8;
static const double longest_silence = 3;
static const double longest_frame = 0.1;

struct rw_sound_output {
    const rw_allocator *allocator;
    rw_sound_source *source;
    void *user;
    ma_device device;
    bool is_open;
    atomic_bool has_asked; /* for samples, since it was last looked at */
    double idle;           /* since it last asked, or since the last attempt to open it */
    double wait;           /* before the next attempt */
};

rw_sound_output *rw_sound_output_create(const rw_allocator *allocator, rw_sound_source *source,
                                        void *user) {
    rw_sound_output *output = rw_alloc_zeroed(allocator, sizeof *output);
    if (output) {
        output->allocator = allocator;
        output->source = source;
        output->user = user;
    }
    return output;
}

static void close_output(rw_sound_output *output) {
    if (output->is_open)
        ma_device_uninit(&output->device);
    output->is_open = false;
    output->idle = 0;
}

void rw_sound_output_destroy(rw_sound_output *output) {
    if (!output)
        return;
    close_output(output);
    rw_free(output->allocator, output);
}

static void feed(ma_device *device, void *samples, const void *input, ma_uint32 frames) {
    rw_sound_output *output = device->pUserData;
    (void)input;
    atomic_store(&output->has_asked, true);
    output->source(output->user, samples, frames);
}

static void open_output(rw_sound_output *output) {
    ma_device_config config = ma_device_config_init(ma_device_type_playback);
    config.playback.format = ma_format_f32;
    config.playback.channels = 2;
    config.sampleRate = RW_SOUND_RATE;
    config.dataCallback = feed;
    config.pUserData = output;
    /* ALSA and JACK each print pages about a machine without a sound card, at every attempt. Their
     * error handlers are out of reach: miniaudio loads both libraries and sets neither. */
    int real_stderr = rw_stderr_mute();
    output->is_open = ma_device_init(NULL, &config, &output->device) == MA_SUCCESS;
    if (output->is_open && ma_device_start(&output->device) != MA_SUCCESS)
        close_output(output);
    rw_stderr_restore(real_stderr);
    output->idle = 0;
    output->wait =
        output->is_open ? shortest_wait : fmin(fmax(2 * output->wait, shortest_wait), longest_wait);
}

/* Some systems stop an output that has gone, and others merely stop asking for its samples. A
 * stall of the whole process is no sign of that. */
bool rw_sound_output_update(rw_sound_output *output, double seconds) {
    output->idle = atomic_exchange(&output->has_asked, false)
                       ? 0
                       : output->idle + fmin(seconds, longest_frame);
    if (output->is_open &&
        (!ma_device_is_started(&output->device) || output->idle > longest_silence))
        close_output(output);
    else if (!output->is_open && output->idle >= output->wait)
        open_output(output);
    return output->is_open;
}
