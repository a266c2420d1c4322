/* The numbers of keys. A keyboard's are their USB usage numbers; these follow. */
#ifndef RW_PLATFORM_KEYS_H
#define RW_PLATFORM_KEYS_H

enum {
    RW_FIRST_MOUSE_KEY = 256, /* left, right, middle, back, forward */
    RW_FIRST_PAD_BUTTON =
        272, /* a, b, x, y, back, guide, start, the sticks, the shoulders, the cross */
    RW_FIRST_PAD_AXIS = 292, /* each way of each stick's x and y, and then the triggers */
};

#endif
