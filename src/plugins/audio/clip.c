#include "plugins/audio/clip.h"

#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
};

rw_status rw_clip_check_rate(rw_asset_job *job, uint32_t rate) {
    if (rate >= LOWEST_RATE && rate <= HIGHEST_RATE)
        return RW_OK;
    return rw_asset_fail(job, "its rate of %u Hz is not from %d to %d", rate, LOWEST_RATE,
                         HIGHEST_RATE);
}

static rw_status decode(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    rw_audio_clip *clip = rw_arena_alloc(job->arena, sizeof *clip);
    if (!clip)
        return RW_NO_MEMORY;
    job->result = clip;
    *clip = (rw_audio_clip){.version = rw_assets_new_version(job->engine)};
    if (size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0)
        return rw_wav_decode(job, bytes, size, clip);
    if (size >= 4 && memcmp(bytes, "OggS", 4) == 0)
        return rw_ogg_decode(job, bytes, size, clip);
    return rw_asset_fail(job, "it is neither a WAV nor an Ogg Vorbis file");
}

const rw_audio_clip *rw_clip_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "sound", .decode = decode, .frees_replaced = true};
    return path && *path ? rw_asset_get(engine, &kind, path, path) : NULL;
}

uint32_t rw_clip_read(const rw_audio_clip *clip, rw_clip_reader *reader, int16_t *pairs,
                      uint32_t frames) {
    uint32_t left = reader->frame < clip->frames ? clip->frames - reader->frame : 0;
    frames = frames < left ? frames : left;
    if (frames > 0 && clip->ogg)
        frames = rw_ogg_read(clip, reader, pairs, frames);
    for (size_t i = 0; clip->samples && i < frames; i++) {
        const int16_t *frame = clip->samples + (reader->frame + i) * clip->channels;
        pairs[2 * i] = frame[0];
        pairs[2 * i + 1] = frame[clip->channels - 1];
    }
    reader->frame += frames;
    return frames;
}

/* A decoder is opened anew at any place but the start, which is the one that loops need. */
void rw_clip_seek(rw_clip_reader *reader, uint32_t frame) {
    if (reader->decoder && (frame > 0 || !stb_vorbis_seek_start(reader->decoder)))
        rw_clip_reader_close(reader);
    reader->frame = frame;
}

void rw_clip_reader_close(rw_clip_reader *reader) {
    if (reader->decoder)
        stb_vorbis_close(reader->decoder);
    *reader = (rw_clip_reader){0};
}
