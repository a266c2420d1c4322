#include "assets/images/exif.h"

#include "core/base/bytes.h"

#include <string.h>

enum {
    TIFF_HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x112,
    TYPE_LONG = 4,
    JPEG_EXIF = 0xE1,
    JPEG_PIXELS = 0xDA,
};

static const char prefix[6] = "Exif\0";

static bool has_prefix(const unsigned char *bytes, size_t size) {
    return size >= sizeof prefix && memcmp(bytes, prefix, sizeof prefix) == 0;
}

static rw_exif_orientation orientation_of(uint64_t number) {
    return (rw_exif_orientation){
        .swaps_axes = number >= 5 && number <= 8,
        .flips_x = number == 2 || number == 3 || number == 7 || number == 8,
        .flips_y = number == 3 || number == 4 || number == 6 || number == 7};
}

rw_exif_orientation rw_exif_read(const unsigned char *bytes, size_t size) {
    if (has_prefix(bytes, size)) {
        bytes += sizeof prefix;
        size -= sizeof prefix;
    }
    if (size < TIFF_HEADER_SIZE)
        return orientation_of(1);
    uint64_t (*number_at)(const unsigned char *, size_t) =
        bytes[0] == 'M' ? rw_big_endian : rw_little_endian;
    uint64_t at = number_at(bytes + 4, 4) + 2;
    uint64_t left = at <= size ? number_at(bytes + at - 2, 2) : 0;
    for (; left > 0 && at + ENTRY_SIZE <= size; left--, at += ENTRY_SIZE) {
        const unsigned char *entry = bytes + at;
        if (number_at(entry, 2) == ORIENTATION_TAG)
            return orientation_of(
                number_at(entry + 8, number_at(entry + 2, 2) == TYPE_LONG ? 4 : 2));
    }
    return orientation_of(1);
}

/* Each segment is 0xFF, a kind, and a length that counts itself. More 0xFF may pad between them. */
rw_exif_orientation rw_exif_read_jpeg(const unsigned char *bytes, size_t size) {
    for (size_t at = 2; at + 4 <= size && bytes[at] == 0xFF && bytes[at + 1] != JPEG_PIXELS;) {
        if (bytes[at + 1] == 0xFF) {
            at++;
            continue;
        }
        size_t length = rw_big_endian(bytes + at + 2, 2);
        if (length < 2 || at + 2 + length > size)
            break;
        if (bytes[at + 1] == JPEG_EXIF && has_prefix(bytes + at + 4, length - 2))
            return rw_exif_read(bytes + at + 4, length - 2);
        at += 2 + length;
    }
    return orientation_of(1);
}
