/* The Vorbis decoder trusts its input, so every page is checked before it sees one. */
#include "core/base/bytes.h"
#include "modules/audio/clip.h"

enum {
    PAGE_FLAGS_AT = 5,
    PAGE_CHECKSUM_AT = 22,
    PAGE_HEADER_SIZE = 27, /* its last byte counts the segments, whose lengths follow */
    LAST_PAGE_FLAG = 4,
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

rw_status rw_ogg_check(rw_asset_job *job, const unsigned char *bytes, size_t *size) {
    uint32_t table[256];
    make_checksum_table(table);
    for (size_t at = 0, length; (length = page_size(bytes + at, *size - at)) > 0; at += length) {
        if (!is_intact(table, bytes + at, length))
            return rw_asset_fail(job, "the page at byte %zu is damaged", at);
        if (bytes[at + PAGE_FLAGS_AT] & LAST_PAGE_FLAG) {
            *size = at + length;
            return RW_OK;
        }
    }
    return rw_asset_fail(job, "it is cut short");
}
