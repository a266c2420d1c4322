/* Sound files, and the reading of their samples. */
#ifndef RW_PLUGINS_AUDIO_CLIP_H
#define RW_PLUGINS_AUDIO_CLIP_H

#include "runtime/assets.h"

typedef struct rw_audio_clip {
    uint32_t frames;   /* at least 1 */
    uint32_t rate;     /* frames a second */
    uint32_t channels; /* 1 or 2 */
    uint64_t version;  /* no other clip has it, nor another reading of this file */
    /* One of these is set. A long Ogg file is kept as it is, and decoded while it plays. */
    const int16_t *samples;
    const unsigned char *ogg;
    size_t ogg_size;
} rw_audio_clip;

/* NULL for no path, and for a file that cannot be loaded, which is reported once. A clip lives
 * until the next frame. */
const rw_audio_clip *rw_clip_get(rw_engine *engine, const char *path);

static inline double rw_clip_seconds(const rw_audio_clip *clip) {
    return clip ? (double)clip->frames / clip->rate : 0;
}

/* A place in a clip. At its start when zeroed. */
typedef struct rw_clip_reader {
    uint32_t frame;
    struct stb_vorbis *decoder;
} rw_clip_reader;

/* Reads on, as left and right samples, and gives the number of frames: 0 at the end. */
uint32_t rw_clip_read(const rw_audio_clip *clip, rw_clip_reader *reader, int16_t *pairs,
                      uint32_t frames);
void rw_clip_seek(rw_clip_reader *reader, uint32_t frame);
void rw_clip_reader_close(rw_clip_reader *reader);

/* wav.c and ogg.c */
rw_status rw_wav_decode(rw_asset_job *job, const unsigned char *bytes, size_t size,
                        rw_audio_clip *clip);
rw_status rw_ogg_decode(rw_asset_job *job, const unsigned char *bytes, size_t size,
                        rw_audio_clip *clip);
uint32_t rw_ogg_read(const rw_audio_clip *clip, rw_clip_reader *reader, int16_t *pairs,
                     uint32_t frames);

/* RW_OK, or the job's failure. */
rw_status rw_clip_check_rate(rw_asset_job *job, uint32_t rate);

#endif
