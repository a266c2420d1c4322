/* RON's numbers, by the full grammar. */
#include "core/text/ron/ron.h"

#include <math.h>
#include <stdio.h>

typedef struct suffix {
    const char *name;
    double least, beyond; /* the range of an integer type */
} suffix;

static const suffix integer_suffixes[] = {
    {"", -INFINITY, INFINITY}, {"i8", -0x1p7, 0x1p7},    {"i16", -0x1p15, 0x1p15},
    {"i32", -0x1p31, 0x1p31},  {"i64", -0x1p63, 0x1p63}, {"i128", -0x1p127, 0x1p127},
    {"u8", 0, 0x1p8},          {"u16", 0, 0x1p16},       {"u32", 0, 0x1p32},
    {"u64", 0, 0x1p64},        {"u128", 0, 0x1p128},
};

static bool spells(const char *at, const char *end, const char *word) {
    return (size_t)(end - at) == strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

static bool is_float_suffix(const char *at, const char *end) {
    return at == end || spells(at, end, "f32") || spells(at, end, "f64");
}

static bool is_not_finite(const char *at, const char *end) {
    return end - at >= 3 && (memcmp(at, "inf", 3) == 0 || memcmp(at, "NaN", 3) == 0) &&
           is_float_suffix(at + 3, end);
}

bool rw_ron_is_keyword(const char *name, size_t length) {
    const char *end = name + length;
    return spells(name, end, "true") || spells(name, end, "false") || spells(name, end, "None") ||
           spells(name, end, "Some") || is_not_finite(name, end);
}

static const char *skip_digits(const char *at, unsigned base) {
    while (rw_digit_value(*at) < base || *at == '_')
        at++;
    return at;
}

static const char *skip_fraction_and_exponent(const char *at) {
    if (*at == '.')
        at = skip_digits(at + 1, 10);
    if (*at == 'e' || *at == 'E')
        at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'), 10);
    return at;
}

static double approximate(const char *at, const char *end, unsigned base) {
    double sum = 0;
    if (base == 10) {
        rw_parse_double(at, (size_t)(end - at), &sum);
        return sum;
    }
    for (; at < end; at++) {
        if (*at != '_')
            sum = sum * base + rw_digit_value(*at);
    }
    return sum;
}

/* What does not fit in an int64_t becomes a float. */
static void set_integer(rw_value *value, const char *at, const char *end, unsigned base,
                        bool negative) {
    uint64_t sum;
    bool fits = rw_sum_digits(at, end, base, &sum);
    if (fits && sum <= (uint64_t)INT64_MAX + negative) {
        value->kind = RW_VALUE_INT;
        value->integer = (int64_t)(negative ? -sum : sum);
        return;
    }
    double magnitude = fits ? (double)sum : approximate(at, end, base);
    value->kind = RW_VALUE_FLOAT;
    value->number = negative ? -magnitude : magnitude;
}

/* The largest numbers of the wide types round up to the first that is beyond them. */
static bool is_in_range(const rw_value *value, const suffix *type) {
    double number = value->kind == RW_VALUE_INT ? (double)value->integer : value->number;
    return number >= type->least && number <= type->beyond - 1;
}

static const suffix *find_integer_suffix(const char *at, const char *end) {
    for (size_t i = 0; i < RW_COUNT(integer_suffixes); i++) {
        if (spells(at, end, integer_suffixes[i].name))
            return &integer_suffixes[i];
    }
    return NULL;
}

const char *rw_ron_read_number(rw_scanner *reader, const char *at, rw_value *value) {
    const char *first = at + (*at == '+' || *at == '-');
    const char *end = rw_skip(first, RW_CLASS_RAW_NAME);
    if (is_not_finite(first, end)) {
        value->kind = RW_VALUE_FLOAT;
        value->number = copysign(*first == 'i' ? INFINITY : NAN, *at == '-' ? -1.0 : 1.0);
        return end;
    }
    unsigned base = rw_base_of(first);
    const char *digits = base == 10 ? first : first + 2;
    if (rw_digit_value(digits[*digits == '.']) >= base)
        return rw_fail_number(reader, at);
    const char *whole_end = skip_digits(digits, base);
    const suffix *type = find_integer_suffix(whole_end, end);
    if (type) {
        set_integer(value, digits, whole_end, base, *at == '-');
        if (!is_in_range(value, type))
            return rw_fail(reader, at, "'%.*s' is out of its type's range",
                           rw_shown_length(at, end), at);
        return end;
    }
    const char *float_end = skip_fraction_and_exponent(whole_end);
    value->kind = RW_VALUE_FLOAT;
    if (!is_float_suffix(float_end, end) ||
        !rw_parse_double(at, (size_t)(float_end - at), &value->number))
        return rw_fail_number(reader, at);
    return end;
}

size_t rw_ron_format_float(double number, char text[RW_NUMBER_SIZE]) {
    if (isnan(number))
        return (size_t)snprintf(text, RW_NUMBER_SIZE, "NaN");
    size_t length = rw_format_double(number, text);
    if (isinf(number) || strpbrk(text, ".e"))
        return length;
    memcpy(text + length, ".0", sizeof ".0");
    return length + 2;
}
