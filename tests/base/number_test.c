#include "core/base/number.h"

#include "rowan/extend/memory.h"
#include "support/doubles.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool same_bits(double first, double second) {
    return memcmp(&first, &second, sizeof first) == 0;
}

static bool reads_as(const char *text, double expected) {
    double number;
    return rw_parse_double(text, strlen(text), &number) && same_bits(number, expected);
}

Test(number, doubles_are_written_briefly) {
    static const struct {
        double number;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {3, "3"},
        {-1200, "-1200"},
        {0.1, "0.1"},
        {0.1 + 0.2, "0.30000000000000004"},
        {0.570710678118, "0.570710678118"},
        {1e-5, "0.00001"},
        {9.5e-6, "9.5e-6"},
        {1e-9, "1e-9"},
        {1e15, "1000000000000000"},
        {1e16, "1e16"},
        {1e23, "1e23"},
        {0x1p-44, "5.684341886080802e-14"},
        {5e-324, "5e-324"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {DBL_MAX, "1.7976931348623157e308"},
        {INFINITY, "inf"},
        {-INFINITY, "-inf"},
        {NAN, "nan"},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char text[RW_NUMBER_SIZE];
        cr_expect_eq(rw_format_double(cases[i].number, text), strlen(cases[i].text));
        cr_expect_str_eq(text, cases[i].text);
    }
}

Test(number, floats_are_written_briefly_and_widen_to_what_was_meant) {
    static const char *const cases[] = {
        "0", "-0", "0.1", "-0.70710677", "16777216", "123456790", "1e-45", "3.4028235e38", "-inf"};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char text[RW_NUMBER_SIZE];
        rw_format_float(strtof(cases[i], NULL), text);
        cr_expect_str_eq(text, cases[i]);
        cr_expect(same_bits(rw_widen_float(strtof(cases[i], NULL)), strtod(cases[i], NULL)), "%s",
                  cases[i]);
    }
}

Test(number, integers_are_written_in_full) {
    static const char *const cases[] = {
        "0", "9", "10", "-100", "9223372036854775807", "-9223372036854775808"};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char text[RW_NUMBER_SIZE];
        cr_expect_eq(rw_format_integer(strtoll(cases[i], NULL, 10), text), strlen(cases[i]));
        cr_expect_str_eq(text, cases[i]);
    }
}

Test(number, every_spelling_is_read) {
    cr_expect(reads_as(".5", 0.5) && reads_as("+1.", 1) && reads_as("-0", -0.0));
    cr_expect(reads_as("1_0.2_5E+0_1", 102.5));
    cr_expect(reads_as("-1e999", -INFINITY) && reads_as("1e99999999999999999999", INFINITY));
    cr_expect(reads_as("1e-99999999999999999999", 0) && reads_as("0e999999", 0));
    static const char *const wrong[] = {"",    "-",     ".",   "_",  "e5",  "1e",
                                        "1e+", "1.2.3", "1,5", "1 ", "inf", "0x1"};
    for (size_t i = 0; i < RW_COUNT(wrong); i++) {
        double number;
        cr_expect_not(rw_parse_double(wrong[i], strlen(wrong[i]), &number), "%s", wrong[i]);
    }
}

Test(number, a_tie_goes_to_the_even_neighbour_unless_a_distant_digit_breaks_it) {
    cr_expect(reads_as("9007199254740993", 9007199254740992.0));
    cr_expect(reads_as("9007199254740995.0", 9007199254740996.0));
    cr_expect(reads_as("9007199254740993.001", 9007199254740994.0));
    char text[2100];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    cr_expect(reads_as(text, 9007199254740992.0));
    snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    cr_expect(reads_as(text, 9007199254740994.0));
    snprintf(text, sizeof text, "0.%02000de2000", 7);
    cr_expect(reads_as(text, 7));
}

static uint64_t random_bits(uint64_t *seed) {
    uint64_t high = test_random(seed, UINT32_MAX);
    return high << 32 | test_random(seed, UINT32_MAX);
}

Test(number, reading_agrees_with_strtod) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        char text[48];
        unsigned long long digits = random_bits(&seed) >> i % 64;
        snprintf(text, sizeof text, "%llue%d", digits, (int)test_random(&seed, 70) - 35);
        if (!reads_as(text, strtod(text, NULL)))
            cr_assert_fail("%s", text);
    }
}

static int significant_digits(const char *text) {
    const char *end = text + strcspn(text, "e");
    while (end > text && strchr("0.", end[-1]))
        end--;
    int count = 0;
    for (text += strspn(text, "-0."); text < end; text++)
        count += *text != '.';
    return count;
}

static void check_double(double number) {
    char text[RW_NUMBER_SIZE];
    char shorter[48];
    rw_format_double(number, text);
    int count = significant_digits(text);
    snprintf(shorter, sizeof shorter, "%.*e", count - 2, number);
    if (!reads_as(text, number) || strtod(text, NULL) != number ||
        (count > 1 && strtod(shorter, NULL) == number))
        cr_assert_fail("%a gave %s", number, text);
}

static void check_float(float number) {
    char text[RW_NUMBER_SIZE];
    char shorter[48];
    rw_format_float(number, text);
    int count = significant_digits(text);
    snprintf(shorter, sizeof shorter, "%.*e", count - 2, number);
    if (strtof(text, NULL) != number || (float)rw_widen_float(number) != number ||
        (count > 1 && strtof(shorter, NULL) == number))
        cr_assert_fail("%a gave %s", number, text);
}

Test(number, written_numbers_read_back_and_no_shorter_text_would) {
    uint64_t seed = 1;
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        check_double(ldexp(1, exponent));
        for (int i = abs(exponent) < 64 ? 200 : 5; i > 0; i--)
            check_double(-ldexp((double)(random_bits(&seed) >> 11), exponent - 52));
    }
    for (int exponent = -149; exponent <= 127; exponent++) {
        check_float(ldexpf(1, exponent));
        for (int i = 0; i < 100; i++)
            check_float(ldexpf((float)test_random(&seed, 1 << 24), exponent - 23));
    }
}
