/* The quick way to read the numbers that fill a scene, which TOML and RON spell alike. */
#ifndef RW_CORE_TEXT_PLAIN_NUMBER_H
#define RW_CORE_TEXT_PLAIN_NUMBER_H

#include "core/base/number.h"
#include "core/text/characters.h"
#include "rowan/extend/memory.h"
#include "rowan/value.h"

#include <string.h>

/* One comparison that lets through a minus sign and the digits, and little else. */
static inline bool rw_may_be_number(char byte) {
    return (unsigned char)(byte - '-') <= '9' - '-';
}

/* Appends the digits at `at` to `*digits`, which may wrap. Takes eight bytes a step, because a loop
 * over single digits ends in a mispredicted branch. */
static inline const char *rw_append_digits(const char *at, uint64_t *digits) {
    static const uint32_t powers[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    for (;;) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        word ^= 0x3030303030303030U;
        uint64_t others = ((word + 0x7676767676767676U) | word) & 0x8080808080808080U;
        unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
        if (count == 0)
            return at;
        /* Neighbours merge into numbers of two digits, then four, then eight. */
        word <<= 64 - 8 * count;
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
        word = (word * 10000 + (word >> 32)) & 0xFFFFFFFFU;
        *digits = *digits * powers[count] + word;
        at += count;
        if (count < 8)
            return at;
    }
}

/* Reads the likes of `12` and `-0.5`, where the digits fit in a word. For anything else it gives
 * NULL, which is no failure: the full grammar then decides. */
static inline const char *rw_read_plain_number(const char *at, rw_value *value) {
    bool negative = *at == '-';
    const char *first = at + negative;
    uint64_t digits = 0;
    for (at = first; rw_is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    if (RW_UNLIKELY(at == first || at - first > 18 || (*first == '0' && at - first > 1)))
        return NULL;
    if (*at != '.') {
        if (RW_UNLIKELY(rw_is(*at, RW_CLASS_RAW_NAME) || *at == ':'))
            return NULL;
        value->kind = RW_VALUE_INT;
        value->integer = negative ? -(int64_t)digits : (int64_t)digits;
        return at;
    }
    const char *fraction = at + 1;
    at = rw_append_digits(fraction, &digits);
    ptrdiff_t count = at - first - 1 - (*first == '0');
    if (RW_UNLIKELY(at == fraction || count > 19 || rw_is(*at, RW_CLASS_RAW_NAME)))
        return NULL;
    static const double signs[] = {1, -1};
    value->kind = RW_VALUE_FLOAT;
    value->number = rw_decimal_to_double(digits, (int)(fraction - at)) * signs[negative];
    return at;
}

#endif
