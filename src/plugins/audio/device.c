/* Every sound is streamed through a short queue of buffers, whatever its file. So OpenAL keeps no
 * copy of a clip, and any clip can be placed, which needs mono, or heard flat, as stereo. */
#include "plugins/audio/device.h"

#include "base/process.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <math.h>

enum {
    BUFFER_COUNT = 8,
    LARGEST_BUFFER = 32768, /* in frames */
    HIGHEST_GAIN = 64,
};

/* A whole queue outlasts a frame that stalls to load a scene. */
static const double seconds_per_buffer = 0.125;

typedef struct channel {
    rw_cue cue; /* its id is 0 while the channel is free, and its clip may have been unloaded */
    uint64_t clip_version;
    rw_clip_reader reader;
    bool is_exhausted; /* all of its sound has been queued */
    ALuint source, buffers[BUFFER_COUNT];
    uint32_t first_queued, queued_count;
} channel;

struct rw_device {
    const rw_allocator *allocator;
    ALCdevice *output;
    ALCcontext *context;
    PFNALCSETTHREADCONTEXTPROC set_thread_context;
    LPALCRENDERSAMPLESSOFT render;
    channel channels[RW_CHANNEL_COUNT];
    int16_t scratch[2 * LARGEST_BUFFER];
};

/* The context of the thread, where there is such a thing, leaves other engines theirs. */
static void make_current(const rw_device *device, ALCcontext *context) {
    if (device->set_thread_context)
        device->set_thread_context(context);
    else
        alcMakeContextCurrent(context);
}

static void open_loopback(rw_device *device, int rate) {
    const ALCint attributes[] = {ALC_FREQUENCY,
                                 rate,
                                 ALC_FORMAT_CHANNELS_SOFT,
                                 ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT,
                                 ALC_FLOAT_SOFT,
                                 ALC_OUTPUT_LIMITER_SOFT,
                                 ALC_FALSE,
                                 0};
    if (!alcIsExtensionPresent(NULL, "ALC_SOFT_loopback"))
        return;
    LPALCLOOPBACKOPENDEVICESOFT open_device = alcGetProcAddress(NULL, "alcLoopbackOpenDeviceSOFT");
    device->render = alcGetProcAddress(NULL, "alcRenderSamplesSOFT");
    device->output = open_device(NULL);
    device->context = device->output ? alcCreateContext(device->output, attributes) : NULL;
}

static void open_sound_card(rw_device *device) {
    device->output = alcOpenDevice(NULL);
    device->context = device->output ? alcCreateContext(device->output, NULL) : NULL;
}

/* Distance is already in each cue's gain. */
static bool make_channels(rw_device *device) {
    if (alcIsExtensionPresent(device->output, "ALC_EXT_thread_local_context"))
        device->set_thread_context = alcGetProcAddress(device->output, "alcSetThreadContext");
    make_current(device, device->context);
    alDistanceModel(AL_NONE);
    for (channel *each = device->channels; each < device->channels + RW_CHANNEL_COUNT; each++) {
        alGenSources(1, &each->source);
        alGenBuffers(BUFFER_COUNT, each->buffers);
        if (alGetError() != AL_NO_ERROR)
            return false;
        alSourcei(each->source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(each->source, AL_MAX_GAIN, HIGHEST_GAIN);
        /* Only OpenAL Soft allows those two, and the sound is nearly right without them. */
        alSourcei(each->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
        alGetError();
    }
    return true;
}

rw_device *rw_device_open(const rw_allocator *allocator, int loopback_rate) {
    rw_device *device = rw_alloc_zeroed(allocator, sizeof *device);
    if (!device)
        return NULL;
    device->allocator = allocator;
    /* ALSA, JACK and OpenAL itself each complain of a machine without a sound card. */
    int real_stderr = rw_stderr_mute();
    if (loopback_rate > 0)
        open_loopback(device, loopback_rate);
    else
        open_sound_card(device);
    rw_stderr_restore(real_stderr);
    if (device->context && make_channels(device))
        return device;
    rw_device_close(device);
    return NULL;
}

static void release(channel *taken) {
    alSourceStop(taken->source);
    alSourcei(taken->source, AL_BUFFER, 0);
    alSourceRewind(taken->source);
    rw_clip_reader_close(&taken->reader);
    taken->cue.id = 0;
    taken->queued_count = 0;
    taken->is_exhausted = false;
}

void rw_device_close(rw_device *device) {
    if (!device)
        return;
    if (device->context) {
        make_current(device, device->context);
        for (channel *each = device->channels; each < device->channels + RW_CHANNEL_COUNT; each++) {
            rw_clip_reader_close(&each->reader);
            alDeleteSources(1, &each->source);
            alDeleteBuffers(BUFFER_COUNT, each->buffers);
        }
        make_current(device, NULL);
        alcDestroyContext(device->context);
    }
    if (device->output)
        alcCloseDevice(device->output);
    rw_free(device->allocator, device);
}

static uint32_t read_frames(channel *taken, int16_t *pairs, uint32_t wanted) {
    uint32_t count = 0;
    while (count < wanted && !taken->is_exhausted) {
        bool is_at_start = taken->reader.frame == 0;
        uint32_t read = rw_clip_read(taken->cue.clip, &taken->reader, pairs + 2 * (size_t)count,
                                     wanted - count);
        count += read;
        if (read == 0 && taken->cue.is_looped && !is_at_start)
            rw_clip_seek(&taken->reader, 0);
        else if (read == 0)
            taken->is_exhausted = true;
    }
    return count;
}

static void queue_buffer(rw_device *device, channel *taken) {
    const rw_cue *cue = &taken->cue;
    int16_t *samples = device->scratch;
    double wanted = cue->clip->rate * seconds_per_buffer * fmax(cue->pitch, 1);
    size_t frames = read_frames(taken, samples, (uint32_t)fmin(wanted, LARGEST_BUFFER));
    if (frames == 0)
        return;
    for (size_t i = 0; cue->is_placed && i < frames; i++)
        samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
    ALuint buffer = taken->buffers[(taken->first_queued + taken->queued_count++) % BUFFER_COUNT];
    alBufferData(buffer, cue->is_placed ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(frames * sizeof *samples * (cue->is_placed ? 1 : 2)),
                 (ALsizei)cue->clip->rate);
    alSourceQueueBuffers(taken->source, 1, &buffer);
}

static ALint source_integer(const channel *taken, ALenum name) {
    ALint value = 0;
    alGetSourcei(taken->source, name, &value);
    return value;
}

/* A source that has run dry counts every buffer as played, until it is rewound. */
static void unqueue_played(channel *taken) {
    bool has_run_dry = source_integer(taken, AL_SOURCE_STATE) == AL_STOPPED;
    ALuint played[BUFFER_COUNT];
    ALint count = source_integer(taken, AL_BUFFERS_PROCESSED);
    if (count > 0)
        alSourceUnqueueBuffers(taken->source, count, played);
    taken->first_queued += (uint32_t)count;
    taken->queued_count -= (uint32_t)count;
    if (has_run_dry)
        alSourceRewind(taken->source);
}

static void steer(const channel *taken) {
    const rw_cue *cue = &taken->cue;
    alSourcef(taken->source, AL_GAIN, (float)fmin(cue->gain, HIGHEST_GAIN));
    alSourcef(taken->source, AL_PITCH, (float)cue->pitch);
    alSource3f(taken->source, AL_POSITION, (float)cue->direction.x, (float)cue->direction.y,
               (float)cue->direction.z);
    ALint state = source_integer(taken, AL_SOURCE_STATE);
    if (cue->is_held && state == AL_PLAYING)
        alSourcePause(taken->source);
    else if (!cue->is_held && (state == AL_INITIAL || state == AL_PAUSED) &&
             taken->queued_count > 0)
        alSourcePlay(taken->source);
}

static channel *channel_of(rw_device *device, uint64_t id) {
    for (channel *each = device->channels; each < device->channels + RW_CHANNEL_COUNT; each++) {
        if (each->cue.id == id)
            return each;
    }
    return NULL;
}

/* Whether what it has queued is still what one of the cues wants. */
static bool is_wanted(const channel *taken, const rw_cue *cues, uint32_t count) {
    for (const rw_cue *cue = cues; cue < cues + count; cue++) {
        if (cue->id == taken->cue.id)
            return cue->clip->version == taken->clip_version &&
                   cue->is_placed == taken->cue.is_placed && cue->is_looped == taken->cue.is_looped;
    }
    return false;
}

static void play_cue(rw_device *device, const rw_cue *cue) {
    channel *taken = channel_of(device, cue->id);
    if (!taken && !cue->is_over) {
        taken = channel_of(device, 0);
        if (taken)
            rw_clip_seek(&taken->reader, (uint32_t)llround(cue->seconds * cue->clip->rate));
    }
    if (!taken)
        return;
    taken->cue = *cue;
    taken->clip_version = cue->clip->version;
    unqueue_played(taken);
    while (taken->queued_count < BUFFER_COUNT && !taken->is_exhausted)
        queue_buffer(device, taken);
    steer(taken);
}

void rw_device_play(rw_device *device, const rw_cue *cues, uint32_t count) {
    make_current(device, device->context);
    for (channel *each = device->channels; each < device->channels + RW_CHANNEL_COUNT; each++) {
        if (each->cue.id && !is_wanted(each, cues, count))
            release(each);
    }
    for (uint32_t i = 0; i < count; i++)
        play_cue(device, &cues[i]);
}

void rw_device_render(rw_device *device, float *samples, int frames) {
    if (device->render)
        device->render(device->output, samples, frames);
}
