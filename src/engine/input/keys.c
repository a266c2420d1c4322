#include "engine/input/keys.h"

#include "platform/keys.h"
#include "rowan/extend/memory.h"

// clang-format off
static const char *const names[RW_KEY_COUNT] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r",
    "s", "t", "u", "v", "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket",
    "right_bracket", "backslash",
    [51] = "semicolon", "apostrophe", "grave", "comma", "period", "slash", "caps_lock", "f1", "f2",
    "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "print_screen", "scroll_lock",
    "pause", "insert", "home", "page_up", "delete", "end", "page_down", "right", "left", "down",
    "up", "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus",
    "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6",
    "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period", "non_us_backslash", "menu",
    [224] = "left_ctrl", "left_shift", "left_alt", "left_super", "right_ctrl", "right_shift",
    "right_alt", "right_super",
    [RW_FIRST_MOUSE_KEY] = "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
    [RW_FIRST_PAD_BUTTON] =
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
    "pad_left_stick", "pad_right_stick", "pad_left_shoulder", "pad_right_shoulder", "pad_up",
    "pad_down", "pad_left", "pad_right",
    [RW_FIRST_PAD_AXIS] =
    "pad_left_x+", "pad_left_x-", "pad_left_y+", "pad_left_y-", "pad_right_x+",
    "pad_right_x-", "pad_right_y+", "pad_right_y-", "pad_left_trigger", "pad_right_trigger",
};
// clang-format on

static const struct {
    const char *alias, *name, *twin;
} aliases[] = {
    {"shift", "left_shift", "right_shift"},
    {"ctrl", "left_ctrl", "right_ctrl"},
    {"alt", "left_alt", "right_alt"},
    {"super", "left_super", "right_super"},
    {"return", "enter", NULL},
    {"esc", "escape", NULL},
};

static rw_key find_name(const char *name) {
    for (int key = 1; name && key < RW_KEY_COUNT; key++) {
        if (names[key] && rw_same_name(names[key], name))
            return (rw_key)key;
    }
    return 0;
}

rw_key rw_key_find(const char *name) {
    for (size_t i = 0; name && i < RW_COUNT(aliases); i++) {
        if (rw_same_name(aliases[i].alias, name))
            return find_name(aliases[i].name);
    }
    return find_name(name);
}

rw_key rw_key_twin(const char *name) {
    for (size_t i = 0; i < RW_COUNT(aliases); i++) {
        if (rw_same_name(aliases[i].alias, name))
            return find_name(aliases[i].twin);
    }
    return 0;
}

const char *rw_key_name(rw_key key) {
    return key < RW_KEY_COUNT ? names[key] : NULL;
}

void rw_keys_offer(rw_speller *speller) {
    for (int key = 1; key < RW_KEY_COUNT; key++) {
        if (names[key])
            rw_speller_offer(speller, names[key]);
    }
    for (size_t i = 0; i < RW_COUNT(aliases); i++)
        rw_speller_offer(speller, aliases[i].alias);
}
