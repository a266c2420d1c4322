/* Numbers to and from text, exactly, and the same in every locale. */
#ifndef RW_CORE_BASE_NUMBER_H
#define RW_CORE_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RW_NUMBER_SIZE = 32,
};

/* The shortest text that reads back as the same number: `3`, `0.1`, `1e-9`, `-0`, `inf`, `nan`.
 * Returns its length. */
size_t rw_format_double(double number, char text[RW_NUMBER_SIZE]);
size_t rw_format_float(float number, char text[RW_NUMBER_SIZE]);
size_t rw_format_integer(int64_t number, char text[RW_NUMBER_SIZE]);

/* The double that a person means by this float: 0.1 for 0.1f, not 0.10000000149. */
double rw_widen_float(float number);

/* Reads all `length` bytes as `[+-]digits[.digits][e[+-]digits]`, correctly rounded. Either side of
 * the point may be empty, and underscores are skipped. Too large a number gives an infinity. */
bool rw_parse_double(const char *text, size_t length, double *number);

/* The double nearest to `digits` times ten to the power of `exponent`. */
double rw_decimal_to_double(uint64_t digits, int exponent);

#endif
