/* Classes of bytes, for scanning text that ends in a source's padding of zeros. */
#ifndef RW_CORE_TEXT_CHARACTERS_H
#define RW_CORE_TEXT_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum rw_class {
    RW_CLASS_BLANK = 1 << 0,    /* a space or a tab */
    RW_CLASS_SPACE = 1 << 1,    /* a blank, or either byte of a line break */
    RW_CLASS_WORD = 1 << 2,     /* an ASCII letter, a digit or `_` */
    RW_CLASS_BARE_KEY = 1 << 3, /* those and `-` */
    RW_CLASS_RAW_NAME = 1 << 4, /* those, `.` and `+` */
    RW_CLASS_TEXT = 1 << 5,     /* anything but a control character; a tab is text */
    RW_CLASS_QUOTED = 1 << 6,   /* text that stands for itself between double quotes */
    RW_CLASS_RARE_GAP = 1 << 7, /* may begin a comment or unusual white space in RON */
} rw_class;

extern const uint8_t rw_classes[256];

static inline bool rw_is(char byte, rw_class wanted) {
    return rw_classes[(unsigned char)byte] & wanted;
}

static inline const char *rw_skip(const char *at, rw_class skipped) {
    while (rw_is(*at, skipped))
        at++;
    return at;
}

static inline bool rw_is_digit(char byte) {
    return (unsigned char)(byte - '0') < 10;
}

static inline bool rw_is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

/* The size of the line break at `at`, or 0. */
static inline size_t rw_line_break(const char *at) {
    if (at[0] == '\n')
        return 1;
    return at[0] == '\r' && at[1] == '\n' ? 2 : 0;
}

/* Whether a character outside ASCII is at `at` that may be part of a name. Without Unicode's tables
 * that is anything but the blocks of spaces, punctuation and symbols. */
bool rw_is_foreign_letter(const char *at, const char *end);

/* In any base up to 16. What is no digit gives 16. */
unsigned rw_digit_value(char byte);

/* Reads exactly `count` hexadecimal digits, at most eight. */
bool rw_read_hexadecimal(const char *at, size_t count, uint32_t *number);

/* The base that a prefix `0x`, `0o` or `0b` names, and otherwise 10. */
unsigned rw_base_of(const char *at);

/* Adds up digits of the base, skipping underscores. False if they do not fit. */
bool rw_sum_digits(const char *at, const char *end, unsigned base, uint64_t *sum);

/* From the opening of a RON block comment to just after its close; NULL if it has none. */
const char *rw_skip_block_comment(const char *at, const char *end);

#endif
