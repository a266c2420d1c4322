#include "modules/audio/device.h"

#include "core/base/process.h"
#include "modules/audio/miniaudio_options.h"

#include <math.h>
#include <miniaudio.h>
#include <stdatomic.h>

/* In seconds. Each attempt that fails costs its frame a little, so they grow rarer. */
static const double shortest_wait = 0.5;
static const double longest_wait = 8;
static const double longest_silence = 3;
static const double longest_frame = 0.1;

struct rw_device {
    const rw_allocator *allocator;
    rw_mixer *mixer;
    ma_device output;
    bool is_open;
    atomic_bool has_asked; /* for samples, since it was last looked at */
    double idle;           /* since it last asked, or since the last attempt to open it */
    double wait;           /* before the next attempt */
};

rw_device *rw_device_create(const rw_allocator *allocator, rw_mixer *mixer) {
    rw_device *device = rw_alloc_zeroed(allocator, sizeof *device);
    if (device) {
        device->allocator = allocator;
        device->mixer = mixer;
    }
    return device;
}

static void close_output(rw_device *device) {
    if (device->is_open)
        ma_device_uninit(&device->output);
    device->is_open = false;
    device->idle = 0;
}

void rw_device_destroy(rw_device *device) {
    if (!device)
        return;
    close_output(device);
    rw_free(device->allocator, device);
}

static void feed(ma_device *output, void *samples, const void *input, ma_uint32 frames) {
    rw_device *device = output->pUserData;
    (void)input;
    atomic_store(&device->has_asked, true);
    rw_mixer_render(device->mixer, samples, frames);
}

static void open_output(rw_device *device) {
    ma_device_config config = ma_device_config_init(ma_device_type_playback);
    config.playback.format = ma_format_f32;
    config.playback.channels = 2;
    config.sampleRate = RW_DEVICE_RATE;
    config.dataCallback = feed;
    config.pUserData = device;
    /* ALSA and JACK each complain of a machine without a sound card. */
    int real_stderr = rw_stderr_mute();
    device->is_open = ma_device_init(NULL, &config, &device->output) == MA_SUCCESS;
    if (device->is_open && ma_device_start(&device->output) != MA_SUCCESS)
        close_output(device);
    rw_stderr_restore(real_stderr);
    device->idle = 0;
    device->wait =
        device->is_open ? shortest_wait : fmin(fmax(2 * device->wait, shortest_wait), longest_wait);
}

/* Some systems stop an output that has gone, and others merely stop asking for its samples. A
 * stall of the whole process is no sign of that. */
bool rw_device_tend(rw_device *device, double seconds) {
    device->idle = atomic_exchange(&device->has_asked, false)
                       ? 0
                       : device->idle + fmin(seconds, longest_frame);
    if (device->is_open &&
        (!ma_device_is_started(&device->output) || device->idle > longest_silence))
        close_output(device);
    else if (!device->is_open && device->idle >= device->wait)
        open_output(device);
    return device->is_open;
}
