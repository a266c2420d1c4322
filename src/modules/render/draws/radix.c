#include "modules/render/draws/radix.h"

#include <stdbool.h>
#include <string.h>

static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i] >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & 255]++] = from[i];
}

void rw_radix_sort(uint64_t *words, uint64_t *room, uint32_t count) {
    uint64_t differences = 0;
    bool is_sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        differences |= words[i] ^ words[0];
        is_sorted &= words[i - 1] >> 32 <= words[i] >> 32;
    }
    uint64_t *from = words;
    for (int shift = 32; !is_sorted && shift < 64; shift += 8) {
        uint64_t *to = from == words ? room : words;
        if (differences >> shift & 255) {
            sort_by_byte(from, to, count, shift);
            from = to;
        }
    }
    if (from != words)
        memcpy(words, from, count * sizeof *words);
}
