/* The exact sRGB curve, both ways. */
#ifndef RW_CORE_BASE_COLOR_H
#define RW_CORE_BASE_COLOR_H

#include <math.h>

static inline double rw_to_linear(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static inline double rw_to_srgb(double channel) {
    return channel <= 0.0031308 ? channel * 12.92 : 1.055 * pow(channel, 1 / 2.4) - 0.055;
}

#endif
