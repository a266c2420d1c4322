#include "core/base/spelling.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 64,
};

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool rw_same_name(const char *first, const char *second) {
    for (;; first++, second++) {
        while (*first == '_')
            first++;
        while (*second == '_')
            second++;
        if (lower(*first) != lower(*second))
            return false;
        if (*first == '\0')
            return true;
    }
}

bool rw_same_letters(const char *first, const char *second) {
    while (*first && lower(*first) == lower(*second)) {
        first++;
        second++;
    }
    return lower(*first) == lower(*second);
}

bool rw_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && rw_same_letters(text + length - suffix_length, suffix);
}

bool rw_is_among(const char *text, const char *const *list,
                 bool (*matches)(const char *text, const char *listed)) {
    while (list && *list && !(matches ? matches(text, *list) : strcmp(text, *list) == 0))
        list++;
    return list && *list;
}

bool rw_has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static unsigned smaller(unsigned first, unsigned second) {
    return first < second ? first : second;
}

/* Insertions, deletions, replacements and swaps of neighbours each count as one. */
static size_t edit_distance(const char *from, size_t from_length, const char *to,
                            size_t to_length) {
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= from_length; i++) {
        for (size_t j = 0; j <= to_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned char)(i + j);
                continue;
            }
            unsigned best = cost[i - 1][j - 1] + (lower(from[i - 1]) != lower(to[j - 1]));
            best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && lower(from[i - 1]) == lower(to[j - 2]) &&
                lower(from[i - 2]) == lower(to[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[from_length][to_length];
}

void rw_speller_offer(rw_speller *speller, const char *valid) {
    size_t typed_length = strnlen(speller->typed, LONGEST_NAME + 1);
    size_t valid_length = strnlen(valid, LONGEST_NAME + 1);
    if (typed_length > LONGEST_NAME || valid_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(speller->typed, typed_length, valid, valid_length);
    size_t longer = typed_length > valid_length ? typed_length : valid_length;
    if (distance > (longer + 1) / 3 || (speller->nearest && distance >= speller->distance))
        return;
    speller->nearest = valid;
    speller->distance = distance;
    snprintf(speller->hint, sizeof speller->hint, "; did you mean '%s'?", valid);
}

const char *rw_speller_hint(rw_speller *speller) {
    return speller->nearest ? speller->hint : "";
}
