#include "modules/audio/clip.h"

#include "platform/miniaudio/options.h"
#include "rowan/extend/engine.h"

#include <miniaudio.h>
#include <string.h>

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
    CHUNK_FRAMES = 2048,
    /* Opening a decoder takes too long to do for each shot or footstep. */
    LONGEST_DECODED_SECONDS = 10,
    /* Without these, a seek in an MP3 file decodes all that comes before. */
    SEEK_POINTS = 256,
    /* A program that writes to a pipe cannot go back for the length. It leaves 0, or about 2 GB. */
    UNKNOWN_FRAMES = 0x7FFFF000 / 16,
};

static bool is_ogg(const rw_audio_clip *clip) {
    return clip->file_size >= 4 && memcmp(clip->file, "OggS", 4) == 0;
}

/* Where the clip has no `channels` yet, the decoder gives the file's own. */
static ma_result open_decoder(const rw_audio_clip *clip, bool will_seek, ma_decoder *decoder) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_s16, clip->channels, 0);
    config.encodingFormat = is_ogg(clip) ? ma_encoding_format_vorbis : ma_encoding_format_unknown;
    config.seekPointCount = will_seek ? SEEK_POINTS : 0;
    return ma_decoder_init_memory(clip->file, clip->file_size, &config, decoder);
}

static uint32_t decode_some(ma_decoder *decoder, int16_t *samples, uint32_t frames) {
    ma_uint64 count = 0;
    ma_decoder_read_pcm_frames(decoder, samples, frames, &count);
    return (uint32_t)count;
}

/* Gives how many there were to skip. */
static uint32_t skip(ma_decoder *decoder, uint32_t frames) {
    int16_t samples[2 * CHUNK_FRAMES];
    uint32_t left = frames;
    for (uint32_t count = 1; left > 0 && count > 0; left -= count)
        count = decode_some(decoder, samples, left < CHUNK_FRAMES ? left : CHUNK_FRAMES);
    return frames - left;
}

/* An Ogg file's pages have been checked, and an MP3 file's frames have been counted. */
static bool has_last_frame(ma_decoder *decoder, const rw_audio_clip *clip) {
    int16_t frame[2];
    bool is_mp3 = clip->file[0] == 0xFF || memcmp(clip->file, "ID3", 3) == 0;
    return is_ogg(clip) || is_mp3 ||
           (ma_decoder_seek_to_pcm_frame(decoder, clip->first_frame + clip->frames - 1) ==
                MA_SUCCESS &&
            decode_some(decoder, frame, 1) == 1);
}

static rw_status measure(rw_asset_job *job, ma_decoder *decoder, rw_audio_clip *clip) {
    clip->rate = decoder->outputSampleRate;
    if (clip->rate < LOWEST_RATE || clip->rate > HIGHEST_RATE)
        return rw_asset_fail(job, "its rate of %u Hz is not from %d to %d", clip->rate, LOWEST_RATE,
                             HIGHEST_RATE);
    ma_uint64 frames = 0;
    ma_decoder_get_length_in_pcm_frames(decoder, &frames);
    if (frames == 0 || frames >= UNKNOWN_FRAMES) {
        frames = skip(decoder, UINT32_MAX);
        ma_decoder_seek_to_pcm_frame(decoder, 0);
    }
    if (frames == 0 || frames > INT32_MAX)
        return rw_asset_fail(job, frames ? "it is too long" : "it has no samples");
    clip->frames = (uint32_t)frames;
    return rw_mp3_trim(clip) ? RW_OK : rw_asset_fail(job, "it is cut short, or damaged");
}

/* The clip is one block, with its samples or its file. */
static rw_status keep(rw_asset_job *job, ma_decoder *decoder, rw_audio_clip found) {
    bool is_short = rw_clip_seconds(&found) <= LONGEST_DECODED_SECONDS;
    size_t size =
        is_short ? (size_t)found.frames * found.channels * sizeof(int16_t) : found.file_size;
    rw_audio_clip *clip = rw_alloc(found.allocator, sizeof *clip + size);
    if (!clip)
        return RW_NO_MEMORY;
    *clip = found;
    bool is_whole;
    if (is_short) {
        skip(decoder, found.first_frame);
        clip->file = NULL;
        clip->samples = (int16_t *)(clip + 1);
        clip->frames = decode_some(decoder, (int16_t *)(clip + 1), found.frames);
        is_whole = clip->frames == found.frames || (is_ogg(&found) && clip->frames > 0);
    } else {
        clip->file = memcpy(clip + 1, found.file, size);
        is_whole = has_last_frame(decoder, clip);
    }
    if (!is_whole) {
        rw_free(found.allocator, clip);
        return rw_asset_fail(job, "it is cut short, or damaged");
    }
    job->result = clip;
    job->outside_bytes = size;
    return RW_OK;
}

static rw_status decode(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    rw_audio_clip clip = {.file = bytes,
                          .file_size = size,
                          .allocator = rw_engine_allocator(job->engine),
                          .users = 1};
    if (is_ogg(&clip) && rw_ogg_check(job, bytes, &clip.file_size) != RW_OK)
        return RW_INVALID;
    ma_decoder decoder;
    ma_result result = open_decoder(&clip, true, &decoder);
    if (result == MA_SUCCESS && decoder.outputChannels > 2) {
        ma_decoder_uninit(&decoder);
        clip.channels = 2;
        result = open_decoder(&clip, true, &decoder);
    }
    if (result != MA_SUCCESS)
        return rw_asset_fail(
            job, "it is not a WAV, Ogg Vorbis, MP3 or FLAC file, or its header is damaged");
    clip.channels = decoder.outputChannels;
    rw_status status = measure(job, &decoder, &clip);
    if (status == RW_OK)
        status = keep(job, &decoder, clip);
    ma_decoder_uninit(&decoder);
    return status;
}

static void let_go(rw_audio_clip *clip) {
    if (clip && --clip->users == 0)
        rw_free(clip->allocator, clip);
}

static void release(rw_engine *engine, void *clip) {
    (void)engine;
    let_go(clip);
}

const rw_audio_clip *rw_clip_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "sound", .decode = decode, .release = release};
    return path && *path ? rw_asset_get(rw_engine_assets(engine), &kind, path, path) : NULL;
}

bool rw_clip_reader_open(rw_clip_reader *reader, const rw_audio_clip *clip, uint32_t frame) {
    *reader = (rw_clip_reader){.clip = clip};
    ((rw_audio_clip *)clip)->users++;
    if (clip->file) {
        ma_decoder *decoder = rw_alloc(clip->allocator, sizeof *decoder);
        if (!decoder || open_decoder(clip, frame > 0, decoder) != MA_SUCCESS) {
            rw_free(clip->allocator, decoder);
            return false;
        }
        reader->decoder = decoder;
        skip(decoder, clip->first_frame);
    }
    rw_clip_seek(reader, frame);
    return true;
}

void rw_clip_reader_close(rw_clip_reader *reader) {
    if (reader->decoder) {
        ma_decoder_uninit(reader->decoder);
        rw_free(reader->clip->allocator, reader->decoder);
    }
    let_go((rw_audio_clip *)reader->clip);
    *reader = (rw_clip_reader){0};
}

uint32_t rw_clip_read(rw_clip_reader *reader, int16_t *samples, uint32_t frames) {
    const rw_audio_clip *clip = reader->clip;
    uint32_t left = clip->frames - reader->frame;
    frames = frames < left ? frames : left;
    if (reader->decoder)
        frames = decode_some(reader->decoder, samples, frames);
    else
        memcpy(samples, clip->samples + (size_t)reader->frame * clip->channels,
               (size_t)frames * clip->channels * sizeof *samples);
    reader->frame += frames;
    return frames;
}

void rw_clip_seek(rw_clip_reader *reader, uint32_t frame) {
    frame = frame < reader->clip->frames ? frame : reader->clip->frames;
    if (reader->decoder && frame != reader->frame) {
        ma_decoder_seek_to_pcm_frame(reader->decoder, frame);
        skip(reader->decoder, reader->clip->first_frame);
    }
    reader->frame = frame;
}
