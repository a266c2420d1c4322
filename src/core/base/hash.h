/* A quick hash for tables and checksums. Not for secrets. */
#ifndef RW_CORE_BASE_HASH_H
#define RW_CORE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t rw_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
    hash *= 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 29);
}

static inline uint64_t rw_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    hash += size + 1;
    for (; size >= 8; size -= 8, at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        hash = rw_hash_word(hash, word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++)
        tail = tail << 8 | at[i];
    return rw_hash_word(hash, tail);
}

static inline uint64_t rw_hash_text(uint64_t hash, const char *text) {
    return rw_hash_bytes(hash, text, strlen(text));
}

#endif
