/* An MP3 encoder puts silence before and after the sound, and says how much in the first frame.
 * miniaudio plays that silence, which would leave a gap in a loop. */
#include "modules/audio/clip.h"

#include <string.h>

enum {
    ID3_HEADER_SIZE = 10,
    LAST_TAG_AT = 38, /* after the frame's header and its side information */
    TAG_SIZE = 120,   /* with all four of its fields; the encoder's own part follows */
    ALL_FIELDS = 15,
    SIZE_AT = 12,
    DELAYS_AT = TAG_SIZE + 21,
    DECODER_DELAY = 529,
    LOWEST_MPEG1_RATE = 32000,
};

static size_t id3_size(const unsigned char *bytes, size_t size) {
    if (size < ID3_HEADER_SIZE || memcmp(bytes, "ID3", 3) != 0)
        return 0;
    return ID3_HEADER_SIZE +
           ((size_t)bytes[6] << 21 | (size_t)bytes[7] << 14 | (size_t)bytes[8] << 7 | bytes[9]);
}

/* NULL if the file has none. */
static const unsigned char *find_tag(const unsigned char *bytes, size_t size) {
    size_t start = id3_size(bytes, size);
    if (start + LAST_TAG_AT + DELAYS_AT + 3 > size || bytes[start] != 0xFF)
        return NULL;
    for (const unsigned char *at = bytes + start; at <= bytes + start + LAST_TAG_AT; at++) {
        if ((memcmp(at, "Xing", 4) == 0 || memcmp(at, "Info", 4) == 0) && at[7] == ALL_FIELDS)
            return at;
    }
    return NULL;
}

bool rw_mp3_trim(rw_audio_clip *clip) {
    const unsigned char *tag = find_tag(clip->file, clip->file_size);
    if (!tag)
        return true;
    const unsigned char *size = tag + SIZE_AT;
    if (((uint32_t)size[0] << 24 | size[1] << 16 | size[2] << 8 | size[3]) > clip->file_size)
        return false;
    const unsigned char *delays = tag + DELAYS_AT;
    uint32_t before = (uint32_t)delays[0] << 4 | delays[1] >> 4;
    uint32_t after = (delays[1] & 15U) << 8 | delays[2];
    uint32_t tag_frame = clip->rate >= LOWEST_MPEG1_RATE ? 1152 : 576;
    uint32_t first = tag_frame + before + DECODER_DELAY;
    uint32_t surplus = first + (after > DECODER_DELAY ? after - DECODER_DELAY : 0);
    if (surplus < clip->frames) {
        clip->first_frame = first;
        clip->frames -= surplus;
    }
    return true;
}
