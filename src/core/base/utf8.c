#include "core/base/utf8.h"

#include <string.h>

size_t rw_utf8_decode(const char *at, const char *end, uint32_t *code) {
    static const uint32_t smallest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*at;
    *code = lead;
    if (lead < 0x80)
        return 1;
    size_t size = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || size > (size_t)(end - at))
        return 0;
    *code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!rw_utf8_is_continuation(at[i]))
            return 0;
        *code = *code << 6 | (at[i] & 0x3FU);
    }
    return *code >= smallest_of_size[size] && rw_is_character(*code) ? size : 0;
}

char *rw_utf8_encode(char *out, uint32_t code) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[following] | code >> 6 * following);
    while (following-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return out;
}

static const char *skip_ascii(const char *at, const char *end) {
    uint64_t words[4];
    for (; (size_t)(end - at) >= sizeof words; at += sizeof words) {
        memcpy(words, at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    while (at < end && (unsigned char)*at < 0x80)
        at++;
    return at;
}

size_t rw_utf8_valid_length(const char *text, size_t length) {
    const char *end = text + length;
    const char *at = skip_ascii(text, end);
    while (at < end) {
        uint32_t code;
        size_t size = rw_utf8_decode(at, end, &code);
        if (size == 0)
            break;
        at = skip_ascii(at + size, end);
    }
    return (size_t)(at - text);
}
