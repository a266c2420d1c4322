#include "engine/project/icon.h"

#include "core/scene/library.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/images.h"
#include "rowan/extend/project.h"

#include <math.h>

static double overlap(double start, double length, uint32_t texel) {
    return fmin(start + length, texel + 1.0) - fmax(start, texel);
}

/* The mean of a square of the image, by area. So a photograph shrinks smoothly, and pixel art grows
 * with sharp edges. What is transparent lends no colour. */
static void average(const rw_image *image, double left, double top, double side, uint8_t pixel[4]) {
    double sums[4] = {0};
    for (uint32_t y = (uint32_t)fmax(top, 0); y < fmin(top + side, image->height); y++) {
        for (uint32_t x = (uint32_t)fmax(left, 0); x < fmin(left + side, image->width); x++) {
            const uint8_t *texel = image->pixels + 4 * ((size_t)y * image->width + x);
            double weight = overlap(left, side, x) * overlap(top, side, y) * texel[3];
            for (int i = 0; i < 4; i++)
                sums[i] += i < 3 ? weight * texel[i] : weight;
        }
    }
    for (int i = 0; i < 3; i++)
        pixel[i] = sums[3] > 0 ? (uint8_t)lround(sums[i] / sums[3]) : 0;
    pixel[3] = (uint8_t)lround(sums[3] / (side * side));
}

bool rw_project_icon(rw_engine *engine, uint32_t side, uint8_t *pixels) {
    const rw_named_file *named = &rw_engine_project(engine)->icon;
    if (!named->name)
        return false;
    rw_library_set_asset_origin(rw_engine_library(engine), named->name, named->origin);
    const rw_image *image = rw_image_get(rw_engine_assets(engine), named->name);
    if (!image || image->is_placeholder)
        return false;
    double whole = fmax(image->width, image->height);
    double step = whole / side;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++, pixels += 4)
            average(image, x * step - (whole - image->width) / 2,
                    y * step - (whole - image->height) / 2, step, pixels);
    }
    return true;
}
