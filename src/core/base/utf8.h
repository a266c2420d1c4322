/* Code points to and from UTF-8. */
#ifndef RW_CORE_BASE_UTF8_H
#define RW_CORE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool rw_utf8_is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* False for a surrogate, and past U+10FFFF. */
static inline bool rw_is_character(uint32_t code) {
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

/* The size of the character at `at`, which is before `end`; 0 if it is not well formed. */
size_t rw_utf8_decode(const char *at, const char *end, uint32_t *code);

/* Writes up to four bytes, and gives their end. */
char *rw_utf8_encode(char *out, uint32_t code);

/* How many bytes from the start are well formed. */
size_t rw_utf8_valid_length(const char *text, size_t length);

#endif
