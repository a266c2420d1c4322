#include "modules/audio/mixer.h"

#include "core/base/maths.h"
#include "platform/miniaudio/options.h"

#include <miniaudio.h>

enum {
    HIGHEST_GAIN = 64,
    SMOOTHING_FRAMES = 128, /* a sudden change of volume would click */
    CHUNK_FRAMES = 512,
};

/* It is the data source of its sound, which the device's thread reads. */
typedef struct channel {
    ma_data_source_base source;
    rw_clip_reader reader;
    bool is_placed;
    uint64_t id; /* 0 while it is free */
    ma_sound sound;
} channel;

struct rw_mixer {
    const rw_allocator *allocator;
    ma_engine engine;
    channel channels[RW_CHANNEL_COUNT];
};

/* Always in stereo. A placed sound has the same in both ears, until it is panned. */
static ma_result read_source(ma_data_source *source, void *out, ma_uint64 wanted, ma_uint64 *done) {
    channel *taken = source;
    size_t width = taken->reader.clip->channels;
    float blend = taken->is_placed ? 0.5f : 0;
    int16_t samples[2 * CHUNK_FRAMES];
    float *pairs = out;
    *done = rw_clip_read(&taken->reader, samples,
                         wanted < CHUNK_FRAMES ? (uint32_t)wanted : CHUNK_FRAMES);
    for (size_t i = 0; pairs && i < *done; i++) {
        float left = (float)samples[i * width] / 32768;
        float right = (float)samples[i * width + width - 1] / 32768;
        pairs[2 * i] = left + (right - left) * blend;
        pairs[2 * i + 1] = right + (left - right) * blend;
    }
    return *done > 0 ? MA_SUCCESS : MA_AT_END;
}

static ma_result seek_source(ma_data_source *source, ma_uint64 frame) {
    rw_clip_seek(&((channel *)source)->reader, (uint32_t)frame);
    return MA_SUCCESS;
}

static ma_result describe_source(ma_data_source *source, ma_format *format, ma_uint32 *channels,
                                 ma_uint32 *rate, ma_channel *map, size_t map_size) {
    *format = ma_format_f32;
    *channels = 2;
    *rate = ((channel *)source)->reader.clip->rate;
    ma_channel_map_init_standard(ma_standard_channel_map_default, map, map_size, 2);
    return MA_SUCCESS;
}

rw_mixer *rw_mixer_open(const rw_allocator *allocator, int rate) {
    rw_mixer *mixer = rw_alloc_zeroed(allocator, sizeof *mixer);
    if (!mixer)
        return NULL;
    mixer->allocator = allocator;
    ma_engine_config config = ma_engine_config_init();
    config.noDevice = MA_TRUE;
    config.channels = 2;
    config.sampleRate = (ma_uint32)rate;
    config.defaultVolumeSmoothTimeInPCMFrames = SMOOTHING_FRAMES;
    if (ma_engine_init(&config, &mixer->engine) == MA_SUCCESS)
        return mixer;
    rw_free(allocator, mixer);
    return NULL;
}

/* miniaudio waits until the device's thread has let go of the sound. */
static void release(channel *taken) {
    ma_sound_uninit(&taken->sound);
    rw_clip_reader_close(&taken->reader);
    taken->id = 0;
}

void rw_mixer_close(rw_mixer *mixer) {
    if (!mixer)
        return;
    rw_mixer_play(mixer, NULL, 0);
    ma_engine_uninit(&mixer->engine);
    rw_free(mixer->allocator, mixer);
}

static bool take(rw_mixer *mixer, channel *vacant, const rw_cue *cue) {
    static const ma_data_source_vtable functions = {
        .onRead = read_source, .onSeek = seek_source, .onGetDataFormat = describe_source};
    ma_data_source_config config = ma_data_source_config_init();
    config.vtable = &functions;
    vacant->is_placed = cue->is_placed;
    uint32_t frame = (uint32_t)llround(cue->seconds * cue->clip->rate);
    if (rw_clip_reader_open(&vacant->reader, cue->clip, frame) &&
        ma_data_source_init(&config, &vacant->source) == MA_SUCCESS &&
        ma_sound_init_from_data_source(&mixer->engine, &vacant->source,
                                       MA_SOUND_FLAG_NO_SPATIALIZATION, NULL,
                                       &vacant->sound) == MA_SUCCESS) {
        vacant->id = cue->id;
        return true;
    }
    rw_clip_reader_close(&vacant->reader);
    return false;
}

/* A placed sound keeps its power as it crosses over. miniaudio's pan only turns one side down. */
static void steer(channel *taken, const rw_cue *cue) {
    ma_sound *sound = &taken->sound;
    double angle = (1 - fabs(cue->pan)) * RW_PI / 4;
    ma_sound_set_volume(sound,
                        (float)(fmin(cue->gain, HIGHEST_GAIN) * (cue->is_placed ? cos(angle) : 1)));
    ma_sound_set_pan(sound, cue->pan == 0 ? 0 : (float)copysign(1 - tan(angle), cue->pan));
    ma_sound_set_pitch(sound, (float)cue->pitch);
    ma_sound_set_looping(sound, cue->is_looped);
    if (cue->is_held)
        ma_sound_stop(sound);
    else if (cue->is_looped && ma_sound_at_end(sound))
        ma_sound_start(sound);
    else
        ma_node_set_state(sound,
                          ma_node_state_started); /* unlike ma_sound_start, it never rewinds */
}

static channel *channel_of(rw_mixer *mixer, uint64_t id) {
    for (channel *each = mixer->channels; each < mixer->channels + RW_CHANNEL_COUNT; each++) {
        if (each->id == id)
            return each;
    }
    return NULL;
}

static bool is_wanted(const channel *taken, const rw_cue *cues, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (cues[i].id == taken->id)
            return cues[i].clip == taken->reader.clip && cues[i].is_placed == taken->is_placed;
    }
    return false;
}

void rw_mixer_play(rw_mixer *mixer, const rw_cue *cues, uint32_t count) {
    for (channel *each = mixer->channels; each < mixer->channels + RW_CHANNEL_COUNT; each++) {
        if (each->id && !is_wanted(each, cues, count))
            release(each);
    }
    for (uint32_t i = 0; i < count; i++) {
        channel *taken = channel_of(mixer, cues[i].id);
        channel *vacant = taken || cues[i].is_over ? NULL : channel_of(mixer, 0);
        if (vacant && take(mixer, vacant, &cues[i]))
            taken = vacant;
        if (taken)
            steer(taken, &cues[i]);
    }
}

void rw_mixer_hold(rw_mixer *mixer) {
    for (channel *each = mixer->channels; each < mixer->channels + RW_CHANNEL_COUNT; each++) {
        if (each->id)
            ma_sound_stop(&each->sound);
    }
}

void rw_mixer_render(rw_mixer *mixer, float *samples, uint32_t frames) {
    ma_engine_read_pcm_frames(&mixer->engine, samples, frames, NULL);
}
