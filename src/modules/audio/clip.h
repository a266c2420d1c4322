/* Sound files, and the reading of their samples. */
#ifndef RW_MODULES_AUDIO_CLIP_H
#define RW_MODULES_AUDIO_CLIP_H

#include "rowan/extend/assets.h"

typedef struct rw_audio_clip {
    uint32_t frames;   /* at least 1 */
    uint32_t rate;     /* frames a second */
    uint32_t channels; /* 1 or 2 */
    /* One of these is set. A long file is kept as it is, and decoded while it plays. */
    const int16_t *samples;
    const unsigned char *file;
    size_t file_size;
    uint32_t first_frame; /* of the file's */
    const rw_allocator *allocator;
    uint32_t users;
} rw_audio_clip;

/* A WAV, Ogg Vorbis, MP3 or FLAC file. NULL for no path, and for a file that cannot be loaded,
 * which is reported once. A clip lives until the next frame, or as long as a reader has it open. */
const rw_audio_clip *rw_clip_get(rw_engine *engine, const char *path);

static inline double rw_clip_seconds(const rw_audio_clip *clip) {
    return clip ? (double)clip->frames / clip->rate : 0;
}

/* A place in a clip. Another thread may read and seek, between the opening and the closing. */
typedef struct rw_clip_reader {
    const rw_audio_clip *clip;
    uint32_t frame;
    struct ma_decoder *decoder;
} rw_clip_reader;

/* False when memory runs out. Close it even then. */
bool rw_clip_reader_open(rw_clip_reader *reader, const rw_audio_clip *clip, uint32_t frame);
void rw_clip_reader_close(rw_clip_reader *reader);

/* Reads on, in the clip's own channels, and gives the number of frames: 0 at the end. */
uint32_t rw_clip_read(rw_clip_reader *reader, int16_t *samples, uint32_t frames);
void rw_clip_seek(rw_clip_reader *reader, uint32_t frame);

/* mp3.c. Leaves out the padding, if the clip's file is an MP3 file that says how much it has.
 * False if the file is shorter than it says. */
bool rw_mp3_trim(rw_audio_clip *clip);

/* ogg.c. Checks the pages of the first stream, and shortens `size` to that stream's. */
rw_status rw_ogg_check(rw_asset_job *job, const unsigned char *bytes, size_t *size);

#endif
