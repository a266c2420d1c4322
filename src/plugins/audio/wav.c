/* WAV files of whole numbers or floats, turned into 16-bit samples. */
#include "base/bytes.h"
#include "base/maths.h"
#include "plugins/audio/clip.h"

#include <math.h>
#include <string.h>

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    PLAIN_FORMAT_SIZE = 16,
    EXTENSIBLE_FORMAT_SIZE = 26,

    FORMAT_INTEGER = 1,
    FORMAT_FLOAT = 3,
    FORMAT_EXTENSIBLE = 0xFFFE,
};

/* A program that writes to a pipe cannot go back for the length, and leaves at least this. */
static const uint64_t unknown_length = 0x7FFFF000;

typedef struct chunk {
    const unsigned char *bytes; /* NULL if the file has none */
    uint64_t size;
} chunk;

typedef struct format {
    uint32_t encoding, channels, rate;
    uint32_t sample_size; /* in bytes */
} format;

static rw_status find_chunk(rw_asset_job *job, const unsigned char *bytes, size_t size,
                            const char *name, chunk *found) {
    for (uint64_t at = RIFF_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        uint64_t length = rw_little_endian(bytes + at + 4, 4);
        uint64_t room = size - at - CHUNK_HEADER_SIZE;
        if (length > room && length < unknown_length)
            break;
        if (memcmp(bytes + at, name, 4) == 0) {
            *found = (chunk){bytes + at + CHUNK_HEADER_SIZE, length < room ? length : room};
            return RW_OK;
        }
        at += CHUNK_HEADER_SIZE + length + length % 2;
    }
    rw_asset_fail(job, "it is cut short");
    return RW_INVALID;
}

static rw_status read_format(rw_asset_job *job, chunk header, format *read) {
    if (header.size < PLAIN_FORMAT_SIZE)
        return rw_asset_fail(job, "its header is damaged");
    uint32_t bits = (uint32_t)rw_little_endian(header.bytes + 14, 2);
    *read = (format){.encoding = (uint32_t)rw_little_endian(header.bytes, 2),
                     .channels = (uint32_t)rw_little_endian(header.bytes + 2, 2),
                     .rate = (uint32_t)rw_little_endian(header.bytes + 4, 4),
                     .sample_size = (bits + 7) / 8};
    if (read->encoding == FORMAT_EXTENSIBLE && header.size >= EXTENSIBLE_FORMAT_SIZE)
        read->encoding = (uint32_t)rw_little_endian(header.bytes + 24, 2);
    if (read->encoding != FORMAT_INTEGER && read->encoding != FORMAT_FLOAT)
        return rw_asset_fail(job, "it is compressed (format %u); save it as PCM, or as Ogg Vorbis",
                             read->encoding);
    if (read->encoding == FORMAT_FLOAT ? bits != 32 && bits != 64 : bits < 1 || bits > 32)
        return rw_asset_fail(job, "samples of %u bits cannot be read", bits);
    if (read->channels < 1 || read->channels > 2)
        return rw_asset_fail(job, "it has %u channels; save it as mono or stereo", read->channels);
    return rw_clip_check_rate(job, read->rate);
}

static int16_t from_float(const unsigned char *bytes, size_t size) {
    uint64_t wide_bits = rw_little_endian(bytes, size);
    uint32_t narrow_bits = (uint32_t)wide_bits;
    double wide;
    float narrow;
    memcpy(&wide, &wide_bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    double level = size == sizeof narrow ? narrow : wide;
    return (int16_t)(isnan(level) ? 0 : rw_clamp(round(level * 32768), INT16_MIN, INT16_MAX));
}

/* Only samples of one byte are unsigned. */
static int16_t from_integer(const unsigned char *bytes, size_t size) {
    return (int16_t)(size == 1 ? (bytes[0] - 128) * 256
                               : (int16_t)rw_little_endian(bytes + size - 2, 2));
}

rw_status rw_wav_decode(rw_asset_job *job, const unsigned char *bytes, size_t size,
                        rw_audio_clip *clip) {
    chunk header;
    chunk data;
    format form = {0};
    rw_status status = find_chunk(job, bytes, size, "fmt ", &header);
    if (status == RW_OK)
        status = read_format(job, header, &form);
    if (status == RW_OK)
        status = find_chunk(job, bytes, size, "data", &data);
    if (status != RW_OK)
        return status;
    size_t frame_size = (size_t)form.sample_size * form.channels;
    if (frame_size == 0 || data.size < frame_size)
        return rw_asset_fail(job, "it has no samples");
    clip->frames = (uint32_t)(data.size / frame_size);
    clip->rate = form.rate;
    clip->channels = form.channels;
    size_t count = (size_t)clip->frames * clip->channels;
    int16_t *samples = rw_arena_alloc(job->arena, count * sizeof *samples);
    for (size_t i = 0; samples && i < count; i++)
        samples[i] = (form.encoding == FORMAT_FLOAT ? from_float : from_integer)(
            data.bytes + i * form.sample_size, form.sample_size);
    clip->samples = samples;
    return samples ? RW_OK : RW_NO_MEMORY;
}
