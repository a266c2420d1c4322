/* Ogg Vorbis. The decoder trusts its input, so every page is checked before it sees one. */
#include "base/bytes.h"
#include "plugins/audio/clip.h"

#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

enum {
    PAGE_FLAGS_AT = 5,
    PAGE_POSITION_AT = 6,
    PAGE_CHECKSUM_AT = 22,
    PAGE_HEADER_SIZE = 27, /* its last byte counts the segments, whose lengths follow */
    LAST_PAGE_FLAG = 4,

    /* Opening a decoder takes too long to do for each shot or footstep. */
    LONGEST_DECODED_SECONDS = 10,
};

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04C11DB7U : 0);
    }
}

/* The checksum's own bytes count as zeros. */
static bool is_intact(const uint32_t table[256], const unsigned char *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (i - PAGE_CHECKSUM_AT < 4 ? 0 : page[i])];
    return sum == rw_little_endian(page + PAGE_CHECKSUM_AT, 4);
}

/* 0 if it does not fit in `room`. */
static size_t page_size(const unsigned char *page, size_t room) {
    size_t table_end =
        room < PAGE_HEADER_SIZE ? SIZE_MAX : PAGE_HEADER_SIZE + (size_t)page[PAGE_HEADER_SIZE - 1];
    size_t size = table_end;
    for (size_t i = PAGE_HEADER_SIZE; table_end <= room && i < table_end; i++)
        size += page[i];
    return size <= room ? size : 0;
}

/* Finds the length of the first stream, in bytes and in frames. */
static rw_status check_pages(rw_asset_job *job, const unsigned char *bytes, size_t size,
                             rw_audio_clip *clip) {
    uint32_t table[256];
    make_checksum_table(table);
    for (size_t at = 0, length; (length = page_size(bytes + at, size - at)) > 0; at += length) {
        if (!is_intact(table, bytes + at, length))
            return rw_asset_fail(job, "the page at byte %zu is damaged", at);
        if (!(bytes[at + PAGE_FLAGS_AT] & LAST_PAGE_FLAG))
            continue;
        uint64_t frames = rw_little_endian(bytes + at + PAGE_POSITION_AT, 8);
        clip->frames = (uint32_t)frames;
        clip->ogg_size = at + length;
        if (frames > INT32_MAX)
            return rw_asset_fail(job, "it is too long");
        return frames > 0 ? RW_OK : rw_asset_fail(job, "it has no samples");
    }
    return rw_asset_fail(job, "it is cut short");
}

static stb_vorbis *open_decoder(const unsigned char *bytes, size_t size) {
    int error;
    return stb_vorbis_open_memory(bytes, (int)size, &error, NULL);
}

static rw_status decode_whole(rw_asset_job *job, stb_vorbis *decoder, rw_audio_clip *clip) {
    size_t count = (size_t)clip->frames * clip->channels;
    int16_t *samples = rw_arena_alloc(job->arena, count * sizeof *samples);
    if (!samples)
        return RW_NO_MEMORY;
    clip->samples = samples;
    clip->frames = (uint32_t)stb_vorbis_get_samples_short_interleaved(decoder, (int)clip->channels,
                                                                      samples, (int)count);
    return clip->frames > 0 ? RW_OK : rw_asset_fail(job, "it has no samples");
}

static rw_status keep_samples(rw_asset_job *job, stb_vorbis *decoder, const unsigned char *bytes,
                              rw_audio_clip *clip) {
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    clip->rate = info.sample_rate;
    clip->channels = info.channels == 1 ? 1 : 2;
    if (rw_clip_check_rate(job, clip->rate) != RW_OK)
        return RW_INVALID;
    if (rw_clip_seconds(clip) <= LONGEST_DECODED_SECONDS)
        return decode_whole(job, decoder, clip);
    clip->ogg = rw_arena_copy(job->arena, bytes, clip->ogg_size);
    return clip->ogg ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_ogg_decode(rw_asset_job *job, const unsigned char *bytes, size_t size,
                        rw_audio_clip *clip) {
    rw_status status = check_pages(job, bytes, size, clip);
    if (status != RW_OK)
        return status;
    stb_vorbis *decoder = open_decoder(bytes, clip->ogg_size);
    if (!decoder)
        return rw_asset_fail(job, "it holds no Vorbis sound; Opus and FLAC cannot be read");
    status = keep_samples(job, decoder, bytes, clip);
    stb_vorbis_close(decoder);
    return status;
}

uint32_t rw_ogg_read(const rw_audio_clip *clip, rw_clip_reader *reader, int16_t *pairs,
                     uint32_t frames) {
    if (!reader->decoder) {
        reader->decoder = open_decoder(clip->ogg, clip->ogg_size);
        if (!reader->decoder ||
            (reader->frame > 0 && !stb_vorbis_seek(reader->decoder, reader->frame)))
            return 0;
    }
    return (uint32_t)stb_vorbis_get_samples_short_interleaved(reader->decoder, 2, pairs,
                                                              (int)frames * 2);
}
