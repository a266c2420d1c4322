#include "core/text/characters.h"

#include "core/base/utf8.h"

#define WITHIN(byte, first, last) ((byte) >= (first) && (byte) <= (last))
#define IS_BLANK(byte) ((byte) == ' ' || (byte) == '\t')
#define IS_SPACE(byte) (IS_BLANK(byte) || (byte) == '\n' || (byte) == '\r')
#define IS_WORD(byte) (WITHIN((byte) | 0x20, 'a', 'z') || WITHIN(byte, '0', '9') || (byte) == '_')
#define IS_BARE_KEY(byte) (IS_WORD(byte) || (byte) == '-')
#define IS_RAW_NAME(byte) (IS_BARE_KEY(byte) || (byte) == '.' || (byte) == '+')
#define IS_TEXT(byte) (((byte) >= ' ' && (byte) != 0x7F) || (byte) == '\t')
#define IS_QUOTED(byte) (IS_TEXT(byte) && (byte) != '"' && (byte) != '\\')
#define IS_RARE_GAP(byte)                                                                          \
    ((byte) == '/' || WITHIN(byte, '\v', '\f') || (byte) == 0xC2 || (byte) == 0xE2)

#define CLASS(name, byte) (IS_##name(byte) ? RW_CLASS_##name : 0)
#define ONE(byte)                                                                                  \
    (CLASS(BLANK, byte) | CLASS(SPACE, byte) | CLASS(WORD, byte) | CLASS(BARE_KEY, byte) |         \
     CLASS(RAW_NAME, byte) | CLASS(TEXT, byte) | CLASS(QUOTED, byte) | CLASS(RARE_GAP, byte))
#define FOUR(byte) ONE(byte), ONE((byte) + 1), ONE((byte) + 2), ONE((byte) + 3)
#define SIXTEEN(byte) FOUR(byte), FOUR((byte) + 4), FOUR((byte) + 8), FOUR((byte) + 12)
#define SIXTY_FOUR(byte)                                                                           \
    SIXTEEN(byte), SIXTEEN((byte) + 16), SIXTEEN((byte) + 32), SIXTEEN((byte) + 48)

const uint8_t rw_classes[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};

bool rw_is_foreign_letter(const char *at, const char *end) {
    static const uint32_t others[][2] = {
        {0x0000, 0x00A9}, {0x00AB, 0x00B4}, {0x00B6, 0x00B9}, {0x00BB, 0x00BF}, {0x00D7, 0x00D7},
        {0x00F7, 0x00F7}, {0x2000, 0x20FF}, {0x2190, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020},
        {0xE000, 0xF8FF}, {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFFF0, 0xFFFF}, {0x1F000, 0x1FFFF},
    };
    uint32_t code;
    if (at >= end || rw_utf8_decode(at, end, &code) == 0)
        return false;
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        if (WITHIN(code, others[i][0], others[i][1]))
            return false;
    }
    return true;
}

unsigned rw_digit_value(char byte) {
    if (rw_is_digit(byte))
        return (unsigned)(byte - '0');
    unsigned letter = (unsigned)((byte | 0x20) - 'a');
    return letter < 6 ? letter + 10 : 16;
}

bool rw_read_hexadecimal(const char *at, size_t count, uint32_t *number) {
    *number = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned digit = rw_digit_value(at[i]);
        if (digit >= 16)
            return false;
        *number = *number << 4 | digit;
    }
    return true;
}

unsigned rw_base_of(const char *at) {
    if (at[0] != '0')
        return 10;
    switch (at[1]) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 10;
    }
}

bool rw_sum_digits(const char *at, const char *end, unsigned base, uint64_t *sum) {
    for (*sum = 0; at < end; at++) {
        if (*at == '_')
            continue;
        if (__builtin_mul_overflow(*sum, base, sum) ||
            __builtin_add_overflow(*sum, rw_digit_value(*at), sum))
            return false;
    }
    return true;
}

const char *rw_skip_block_comment(const char *at, const char *end) {
    size_t depth = 1;
    for (at += 2; at < end; at++) {
        if (at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        } else if (at[0] == '*' && at[1] == '/') {
            at++;
            if (--depth == 0)
                return at + 1;
        }
    }
    return NULL;
}
