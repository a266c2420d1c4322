/* Numbers as binary files hold them. */
#ifndef RW_CORE_BASE_BYTES_H
#define RW_CORE_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* `size` is at most 8. */
static inline uint64_t rw_little_endian(const unsigned char *bytes, size_t size) {
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static inline uint64_t rw_big_endian(const unsigned char *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

#endif
