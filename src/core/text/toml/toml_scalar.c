/* TOML's booleans, numbers, dates and times, by the full grammar. */
#include "core/base/number.h"
#include "core/text/toml/toml.h"

#include <math.h>

/* Dates and times. Each `skip` gives NULL where the text does not fit, and passes a NULL on. */

static int two_digits(const char *at) {
    return (at[0] - '0') * 10 + (at[1] - '0');
}

/* In the pattern, `0` stands for any digit. */
static bool matches(const char *at, const char *pattern) {
    for (; *pattern; at++, pattern++) {
        if (*pattern == '0' ? !rw_is_digit(*at) : *at != *pattern)
            return false;
    }
    return true;
}

static const char *skip_date(const char *at) {
    static const int month_lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!matches(at, "0000-00-00"))
        return NULL;
    int year = two_digits(at) * 100 + two_digits(at + 2);
    int month = two_digits(at + 5);
    int day = two_digits(at + 8);
    if (month < 1 || month > 12 || day < 1)
        return NULL;
    bool has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return day <= month_lengths[month - 1] + has_leap_day ? at + 10 : NULL;
}

static const char *skip_hours_and_minutes(const char *at) {
    return matches(at, "00:00") && two_digits(at) < 24 && two_digits(at + 3) < 60 ? at + 5 : NULL;
}

static const char *skip_time(const char *at) {
    at = skip_hours_and_minutes(at);
    if (!at || !matches(at, ":00") || two_digits(at + 1) > 60)
        return NULL;
    at += 3;
    return matches(at, ".0") ? at + 1 + strspn(at + 1, "0123456789") : at;
}

static const char *skip_date_and_time(const char *at) {
    at = skip_date(at);
    if (!at || (*at != 'T' && *at != 't' && !matches(at, " 0")))
        return at;
    at = skip_time(at + 1);
    if (!at)
        return NULL;
    if (*at == '+' || *at == '-')
        return skip_hours_and_minutes(at + 1);
    return at + (*at == 'Z' || *at == 'z');
}

static const char *read_date(rw_scanner *reader, const char *at, rw_value *value) {
    const char *end = at[2] == ':' ? skip_time(at) : skip_date_and_time(at);
    if (!end || rw_is(*end, RW_CLASS_RAW_NAME)) {
        return rw_fail(reader, at,
                       "'%.*s' is not a valid date or time, such as 1979-05-27T07:32:00",
                       rw_shown_length(at, at + strcspn(at, ",]}#")), at);
    }
    end = rw_set_string(reader, value, rw_text_between(at, end), end);
    value->kind = RW_VALUE_DATE;
    return end;
}

/* Numbers */

/* At least one digit, with single underscores between digits. */
static const char *skip_digits(const char *at, unsigned base) {
    if (rw_digit_value(*at) >= base)
        return NULL;
    while (rw_digit_value(at[*at == '_']) < base)
        at++;
    return at;
}

static const char *skip_sign(const char *at) {
    return at + (*at == '+' || *at == '-');
}

static const char *skip_fraction_and_exponent(const char *at) {
    if (*at == '.')
        at = skip_digits(at + 1, 10);
    if (at && (*at == 'e' || *at == 'E'))
        at = skip_digits(skip_sign(at + 1), 10);
    return at;
}

static const char *read_number(rw_scanner *reader, const char *at, rw_value *value) {
    unsigned base = rw_base_of(at);
    const char *digits = base == 10 ? skip_sign(at) : at + 2;
    const char *whole_end = skip_digits(digits, base);
    const char *end = whole_end && base == 10 ? skip_fraction_and_exponent(whole_end) : whole_end;
    if (!end || rw_is(*end, RW_CLASS_RAW_NAME))
        return rw_fail_number(reader, at);
    if (base == 10 && *digits == '0' && whole_end - digits > 1)
        return rw_fail(reader, at, "a number cannot have leading zeros");
    if (end != whole_end) {
        value->kind = RW_VALUE_FLOAT;
        rw_parse_double(at, (size_t)(end - at), &value->number);
        return end;
    }
    bool negative = *at == '-';
    uint64_t sum;
    if (!rw_sum_digits(digits, end, base, &sum) || sum > (uint64_t)INT64_MAX + negative)
        return rw_fail(reader, at, "the integer '%.*s' does not fit in 64 bits",
                       rw_shown_length(at, end), at);
    value->kind = RW_VALUE_INT;
    value->integer = (int64_t)(negative ? -sum : sum);
    return end;
}

/* Words */

static inline bool is_word(const char *at, const char *word) {
    return memcmp(at, word, strlen(word)) == 0 && !rw_is(at[strlen(word)], RW_CLASS_RAW_NAME);
}

/* Where a line reads `key = ` or `[header]`, the fault is a list above that was left open. */
static bool begins_statement(const rw_scanner *reader, const char *word) {
    const char *start = word;
    while (start[-1] == '[')
        start--;
    const char *next = rw_skip(word, RW_CLASS_RAW_NAME | RW_CLASS_BLANK);
    if (*next != (start < word ? ']' : '='))
        return false;
    while (start > reader->text && rw_is(start[-1], RW_CLASS_BLANK))
        start--;
    return start[-1] == '\n';
}

static const char *list_open_before(const rw_scanner *reader, const char *word) {
    while (word[-1] == '[')
        word--;
    int innermost = reader->depth - 1;
    while (reader->openings[innermost] >= word)
        innermost--;
    return reader->openings[innermost];
}

RW_COLD static const char *fail_word(rw_scanner *reader, const char *at) {
    if (begins_statement(reader, at))
        return rw_fail_unclosed(reader, list_open_before(reader, at));
    const char *end = at + strcspn(at, ",]}#\r\n");
    while (rw_is(end[-1], RW_CLASS_BLANK))
        end--;
    int length = rw_shown_length(at, end);
    if (is_word(at, "True") || is_word(at, "False") || is_word(at, "TRUE") || is_word(at, "FALSE"))
        return rw_fail(reader, at, "'%.*s' must be in lower case, or in quotes", length, at);
    return rw_fail(reader, at, "'%.*s' is unquoted text; a string needs quotes, as in \"%.*s\"",
                   length, at, length, at);
}

const char *rw_toml_read_scalar(rw_scanner *reader, const char *at, rw_value *value) {
    if (is_word(at, "true") || is_word(at, "false")) {
        value->kind = RW_VALUE_BOOL;
        value->boolean = *at == 't';
        return at + (value->boolean ? 4 : 5);
    }
    const char *word = skip_sign(at);
    if (is_word(word, "inf") || is_word(word, "nan")) {
        value->kind = RW_VALUE_FLOAT;
        value->number = copysign(*word == 'i' ? INFINITY : NAN, *at == '-' ? -1.0 : 1.0);
        return word + 3;
    }
    if (matches(at, "0000-") || matches(at, "00:"))
        return read_date(reader, at, value);
    if (word > at || rw_is_digit(*at) || *at == '.')
        return read_number(reader, at, value);
    if (rw_is(*at, RW_CLASS_WORD))
        return fail_word(reader, at);
    if (*at == '#' && rw_digit_value(at[1]) < 16)
        return rw_fail(reader, at,
                       "'#' begins a comment; a colour needs quotes, as in \"#ff8800\"");
    return rw_fail_expected(reader, at, "a value");
}
