#include "core/base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 uint128;

enum {
    LARGEST_FIVE = 27,      /* the last power of five that fits in 63 bits */
    LARGEST_EXACT_TEN = 22, /* the last power of ten that a double holds exactly */
    WORD_DIGITS = 19,       /* any number of this many digits fits in 64 bits */
    DECIDING_DIGITS = 768,  /* the longest midpoint between two doubles */
    EXPONENT_LIMIT = 9999,  /* past this, any digits give zero or infinity */
    BIG_WORDS = 16,
    SMALLEST_PLAIN_EXPONENT = -5,
    LARGEST_PLAIN_EXPONENT = 15,
};

static const uint64_t powers_of_five[LARGEST_FIVE + 1] = {
    1,
    5,
    25,
    125,
    625,
    3125,
    15625,
    78125,
    390625,
    1953125,
    9765625,
    48828125,
    244140625,
    1220703125,
    6103515625,
    30517578125,
    152587890625,
    762939453125,
    3814697265625,
    19073486328125,
    95367431640625,
    476837158203125,
    2384185791015625,
    11920928955078125,
    59604644775390625,
    298023223876953125,
    1490116119384765625,
    7450580596923828125,
};

static const double powers_of_ten[LARGEST_EXACT_TEN + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

/* Reading */

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* The quotient has at least 62 bits and the remainder is folded into the last of them, so the
 * conversion to a double is the only rounding. */
static double divide_by_power_of_ten(uint64_t digits, int power) {
    int digits_shift = __builtin_clzll(digits);
    int divisor_shift = __builtin_clzll(powers_of_five[power]);
    uint128 dividend = (uint128)(digits << digits_shift) << 62;
    uint64_t divisor = powers_of_five[power] << divisor_shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (uint128)quotient * divisor != dividend;
    return (double)(int64_t)quotient * power_of_two(divisor_shift - digits_shift - 62 - power);
}

/* Text with no decimal point means the same to strtod in every locale. */
__attribute__((noinline)) static double convert_through_text(uint64_t digits, int exponent) {
    char text[48];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)digits, exponent);
    return strtod(text, NULL);
}

double rw_decimal_to_double(uint64_t digits, int exponent) {
    if (digits <= (uint64_t)1 << 53 && exponent >= -LARGEST_EXACT_TEN && exponent <= 0)
        return (double)(int64_t)digits / powers_of_ten[-exponent];
    if (digits == 0)
        return 0;
    if (exponent < -LARGEST_FIVE || exponent > LARGEST_FIVE)
        return convert_through_text(digits, exponent);
    if (exponent < 0)
        return divide_by_power_of_ten(digits, -exponent);
    return (double)((uint128)digits * powers_of_five[exponent]) * power_of_two(exponent);
}

/* A number's digits from the first that is not zero, to be multiplied by a power of ten. */
typedef struct long_decimal {
    char digits[DECIDING_DIGITS + 16];
    int count;
    bool inexact; /* digits other than zero were dropped */
    int64_t exponent;
} long_decimal;

static void add_digit(long_decimal *number, char digit) {
    if (number->count == DECIDING_DIGITS) {
        number->inexact |= digit != '0';
        number->exponent++;
    } else if (number->count > 0 || digit != '0') {
        number->digits[number->count++] = digit;
    }
}

/* Gives where the digits end, or NULL if there are none. */
static const char *read_digits(const char *at, const char *end, long_decimal *number) {
    bool has_digits = false;
    bool has_point = false;
    for (; at < end; at++) {
        if (*at >= '0' && *at <= '9') {
            add_digit(number, *at);
            number->exponent -= has_point;
            has_digits = true;
        } else if (*at == '.' && !has_point) {
            has_point = true;
        } else if (*at != '_') {
            break;
        }
    }
    return has_digits ? at : NULL;
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at + (at < end && (*at == '-' || *at == '+'));
}

static bool read_exponent(const char *at, const char *end, long_decimal *number) {
    if (*at != 'e' && *at != 'E')
        return false;
    bool negative;
    bool has_digits = false;
    int64_t exponent = 0;
    for (at = read_sign(at + 1, end, &negative); at < end; at++) {
        if (*at == '_')
            continue;
        if (*at < '0' || *at > '9')
            return false;
        if (exponent < INT64_MAX / 100)
            exponent = exponent * 10 + (*at - '0');
        has_digits = true;
    }
    number->exponent += negative ? -exponent : exponent;
    return has_digits;
}

static double convert_long_decimal(long_decimal *number) {
    int exponent = number->exponent < 0 ? -EXPONENT_LIMIT : EXPONENT_LIMIT;
    if (llabs(number->exponent) < EXPONENT_LIMIT)
        exponent = (int)number->exponent;
    if (number->count <= WORD_DIGITS) {
        uint64_t digits = 0;
        for (int i = 0; i < number->count; i++)
            digits = digits * 10 + (uint64_t)(number->digits[i] - '0');
        return rw_decimal_to_double(digits, exponent);
    }
    size_t room = sizeof number->digits - (size_t)number->count;
    snprintf(number->digits + number->count, room, "%de%d", number->inexact, exponent - 1);
    return strtod(number->digits, NULL);
}

bool rw_parse_double(const char *text, size_t length, double *number) {
    const char *end = text + length;
    long_decimal read;
    read.count = 0;
    read.inexact = false;
    read.exponent = 0;
    bool negative;
    const char *at = read_digits(read_sign(text, end, &negative), end, &read);
    if (!at || (at < end && !read_exponent(at, end, &read)))
        return false;
    double magnitude = convert_long_decimal(&read);
    *number = negative ? -magnitude : magnitude;
    return true;
}

/* Writing */

typedef struct big_number {
    uint64_t words[BIG_WORDS]; /* the lowest first */
    int count;
} big_number;

static void big_multiply(big_number *number, uint64_t factor) {
    uint64_t carry = 0;
    for (int i = 0; i < number->count; i++) {
        uint128 product = (uint128)number->words[i] * factor + carry;
        number->words[i] = (uint64_t)product;
        carry = (uint64_t)(product >> 64);
    }
    if (carry)
        number->words[number->count++] = carry;
}

/* True if nothing remains. */
static bool big_divide(big_number *number, uint64_t divisor) {
    uint64_t remainder = 0;
    for (int i = number->count - 1; i >= 0; i--) {
        uint128 dividend = (uint128)remainder << 64 | number->words[i];
        number->words[i] = (uint64_t)(dividend / divisor);
        remainder = (uint64_t)(dividend % divisor);
    }
    if (number->count > 1 && number->words[number->count - 1] == 0)
        number->count--;
    return remainder == 0;
}

static int at_most(int number, int limit) {
    return number < limit ? number : limit;
}

/* A number rounded down to an integer. */
typedef struct scaled {
    uint64_t whole;
    bool exact;
} scaled;

__attribute__((noinline)) static scaled scale_widely(uint64_t number, int twos, int fives) {
    big_number big = {.words = {number}, .count = 1};
    bool exact = true;
    for (int left = fives; left > 0; left -= LARGEST_FIVE)
        big_multiply(&big, powers_of_five[at_most(left, LARGEST_FIVE)]);
    for (int left = twos; left > 0; left -= 63)
        big_multiply(&big, (uint64_t)1 << at_most(left, 63));
    for (int left = -fives; left > 0; left -= LARGEST_FIVE)
        exact &= big_divide(&big, powers_of_five[at_most(left, LARGEST_FIVE)]);
    for (int left = -twos; left > 0; left -= 63)
        exact &= big_divide(&big, (uint64_t)1 << at_most(left, 63));
    return (scaled){big.words[0], exact};
}

/* number * 2^twos * 5^fives, which must fit in 64 bits. */
static inline scaled scale(uint64_t number, int twos, int fives) {
    if (fives < 0 || fives > LARGEST_FIVE || twos > 0)
        return scale_widely(number, twos, fives);
    uint128 product = (uint128)number * powers_of_five[fives];
    uint128 whole = product >> -twos;
    return (scaled){(uint64_t)whole, whole << -twos == product};
}

/* The integers from `low` to `high`, in a `unit` of ten to the power of `dropped`. */
typedef struct interval {
    uint64_t low, high, unit;
    int dropped;
} interval;

static inline void drop_digits(interval *range, int count, uint64_t power) {
    uint64_t low = (range->low + power - 1) / power;
    uint64_t high = range->high / power;
    if (low <= high)
        *range = (interval){low, high, range->unit * power, range->dropped + count};
}

/* Of the integers in `range` that end in the most zeros, the one nearest to `middle`. */
static decimal roundest_within(interval range, scaled middle) {
    drop_digits(&range, 16, 10000000000000000);
    drop_digits(&range, 8, 100000000);
    drop_digits(&range, 4, 10000);
    drop_digits(&range, 2, 100);
    drop_digits(&range, 1, 10);
    if (range.low == range.high)
        return (decimal){range.low, range.dropped};
    uint64_t unit = range.unit;
    uint64_t digits = middle.whole / unit;
    uint64_t rest = middle.whole % unit;
    digits += rest > unit / 2 || (rest == unit / 2 && (!middle.exact || digits % 2));
    return (decimal){digits < range.low ? range.low : digits, range.dropped};
}

typedef struct float_layout {
    int fraction_bits;
    int least_exponent; /* of two, for the last bit of a subnormal number */
    int enough_digits;  /* to tell any two numbers apart */
} float_layout;

/* Scales the number and the midpoints to its two neighbours, exactly, into integers with one digit
 * more than is ever needed. Whatever lies between those midpoints reads back as the number.
 * `bits` are those of a finite number above zero. */
static inline decimal shortest_decimal(uint64_t bits, float_layout layout) {
    uint64_t leading_bit = (uint64_t)1 << layout.fraction_bits;
    uint64_t fraction = bits & (leading_bit - 1);
    int biased = (int)(bits >> layout.fraction_bits);
    uint64_t mantissa = biased ? fraction | leading_bit : fraction;
    int exponent = layout.least_exponent + (biased ? biased - 1 : 0);

    /* 78913 / 2^18 is log10(2). */
    int magnitude = (exponent + 63 - __builtin_clzll(mantissa)) * 78913 >> 18;
    int tens = layout.enough_digits - magnitude;
    int twos = exponent - 2 + tens;
    uint64_t gap_below = fraction == 0 && biased > 1 ? 1 : 2;
    scaled below = scale(4 * mantissa - gap_below, twos, tens);
    scaled above = scale(4 * mantissa + 2, twos, tens);

    /* A midpoint itself reads back as its even neighbour. */
    bool even = mantissa % 2 == 0;
    interval range = {.low = below.whole + !(below.exact && even),
                      .high = above.whole - (above.exact && !even),
                      .unit = 1};
    decimal result = roundest_within(range, scale(4 * mantissa, twos, tens));
    result.exponent -= tens;
    return result;
}

static decimal shortest_double(double magnitude) {
    if (magnitude < 1e15 && magnitude == (double)(int64_t)magnitude)
        return (decimal){(uint64_t)(int64_t)magnitude, 0};
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    return shortest_decimal(bits, (float_layout){52, -1074, 17});
}

static decimal shortest_float(float magnitude) {
    if (magnitude < 1e7F && magnitude == (float)(int32_t)magnitude)
        return (decimal){(uint64_t)(int32_t)magnitude, 0};
    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    return shortest_decimal(bits, (float_layout){23, -149, 9});
}

static int count_digits(uint64_t number) {
    /* 1233 / 2^12 is log10(2). */
    int count = (64 - __builtin_clzll(number | 1)) * 1233 >> 12;
    return count + ((number | 1) >= powers_of_five[count] << count);
}

/* Writes the last `count` digits, with zeros in front where there are fewer. Gives the others. */
static uint64_t write_digits(char *text, uint64_t number, int count) {
    for (; count >= 2; count -= 2, number /= 100) {
        unsigned pair = (unsigned)(number % 100);
        text[count - 2] = (char)('0' + pair / 10);
        text[count - 1] = (char)('0' + pair % 10);
    }
    if (count == 0)
        return number;
    text[0] = (char)('0' + number % 10);
    return number / 10;
}

static char *write_fixed(char *at, uint64_t digits, int whole_count, int fraction_count) {
    uint64_t whole = write_digits(at + whole_count + 1, digits, fraction_count);
    write_digits(at, whole, whole_count);
    at[whole_count] = '.';
    return at + whole_count + (fraction_count ? fraction_count + 1 : 0);
}

static char *write_exponent(char *at, int exponent) {
    *at++ = 'e';
    if (exponent < 0)
        *at++ = '-';
    uint64_t magnitude = (uint64_t)abs(exponent);
    return write_fixed(at, magnitude, count_digits(magnitude), 0);
}

static size_t write_decimal(decimal number, bool negative, char *text) {
    text[0] = '-';
    char *at = text + negative;
    int count = count_digits(number.digits);
    int leading = number.exponent + count - 1;
    if (leading < SMALLEST_PLAIN_EXPONENT || leading > LARGEST_PLAIN_EXPONENT) {
        at = write_exponent(write_fixed(at, number.digits, 1, count - 1), leading);
    } else if (number.exponent < 0) {
        at = write_fixed(at, number.digits, leading < 0 ? 1 : leading + 1, -number.exponent);
    } else {
        uint64_t whole = number.digits * powers_of_five[number.exponent] << number.exponent;
        at = write_fixed(at, whole, leading + 1, 0);
    }
    *at = '\0';
    return (size_t)(at - text);
}

static size_t write_not_finite(double number, char *text) {
    const char *name = number < 0 ? "-inf" : "inf";
    return (size_t)snprintf(text, RW_NUMBER_SIZE, "%s", isnan(number) ? "nan" : name);
}

size_t rw_format_double(double number, char text[RW_NUMBER_SIZE]) {
    if (!isfinite(number))
        return write_not_finite(number, text);
    return write_decimal(shortest_double(fabs(number)), signbit(number), text);
}

size_t rw_format_float(float number, char text[RW_NUMBER_SIZE]) {
    if (!isfinite(number))
        return write_not_finite(number, text);
    return write_decimal(shortest_float(fabsf(number)), signbit(number), text);
}

size_t rw_format_integer(int64_t number, char text[RW_NUMBER_SIZE]) {
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    text[0] = '-';
    char *end = write_fixed(text + (number < 0), magnitude, count_digits(magnitude), 0);
    *end = '\0';
    return (size_t)(end - text);
}

double rw_widen_float(float number) {
    if (!isfinite(number))
        return number;
    decimal shortest = shortest_float(fabsf(number));
    double widened = copysign(rw_decimal_to_double(shortest.digits, shortest.exponent), number);
    /* Rounding twice, to a double and then to a float, can land on the neighbour. */
    return (float)widened == number ? widened : number;
}
