#include "modules/render/gl/mipmaps.h"

#include "core/base/color.h"
#include "rowan/extend/memory.h"

#include <string.h>

enum {
    LINEAR_STEPS = 8191, /* enough to tell the darkest sRGB values apart */
    NEAR_WEIGHT = 4096,  /* of a neighbour, where one across the image's edge has 1 */
};

_Static_assert(RW_MAX_IMAGE_SIDE >> (RW_MOST_MIP_LEVELS - 1) == 1,
               "the largest image has its levels");

typedef struct curves {
    uint16_t to_linear[UINT8_MAX + 1];
    uint8_t to_srgb[LINEAR_STEPS + 1];
} curves;

typedef struct mixture {
    uint64_t light[3], weight;
} mixture;

static void make_curves(curves *curve) {
    for (size_t i = 0; i < RW_COUNT(curve->to_linear); i++)
        curve->to_linear[i] = (uint16_t)lround(rw_to_linear((double)i / UINT8_MAX) * LINEAR_STEPS);
    for (size_t i = 0; i < RW_COUNT(curve->to_srgb); i++)
        curve->to_srgb[i] = (uint8_t)lround(rw_to_srgb((double)i / LINEAR_STEPS) * UINT8_MAX);
}

static uint8_t *texel_at(const rw_mip_level *level, uint32_t x, uint32_t y) {
    return level->pixels + 4 * ((size_t)y * level->width + x);
}

static void mix_in(mixture *sum, const curves *curve, const uint8_t *texel, uint64_t weight) {
    weight *= texel[3];
    for (size_t i = 0; weight > 0 && i < 3; i++)
        sum->light[i] += curve->to_linear[texel[i]] * weight;
    sum->weight += weight;
}

/* False, and the texel is left alone, if nothing has been mixed in. */
static bool paint(uint8_t *texel, const curves *curve, const mixture *sum) {
    for (size_t i = 0; sum->weight > 0 && i < 3; i++)
        texel[i] = curve->to_srgb[(sum->light[i] + sum->weight / 2) / sum->weight];
    return sum->weight > 0;
}

/* Along a side of odd length, each texel takes in three. Alpha is rounded up, so that a lone speck
 * still lends its colour. */
static void shrink(const rw_mip_level *from, const rw_mip_level *to, const curves *curve) {
    uint32_t across = from->width == 1 ? 1 : 2 + from->width % 2;
    uint32_t down = from->height == 1 ? 1 : 2 + from->height % 2;
    uint32_t count = across * down;
    for (uint32_t y = 0; y < to->height; y++) {
        for (uint32_t x = 0; x < to->width; x++) {
            mixture sum = {0};
            for (uint32_t row = 0; row < down; row++) {
                for (uint32_t column = 0; column < across; column++)
                    mix_in(&sum, curve, texel_at(from, 2 * x + column, 2 * y + row), 1);
            }
            uint8_t *texel = memset(texel_at(to, x, y), 0, 4);
            paint(texel, curve, &sum);
            texel[3] = (uint8_t)((sum.weight + count - 1) / count);
        }
    }
}

/* The image may repeat or not, so what lies across its edge counts only where nothing else does. */
static mixture neighbours_of(const rw_mip_level *level, uint32_t x, uint32_t y,
                             const curves *curve) {
    const uint32_t columns[] = {(x ? x : level->width) - 1, x, x + 1 < level->width ? x + 1 : 0};
    const uint32_t rows[] = {(y ? y : level->height) - 1, y, y + 1 < level->height ? y + 1 : 0};
    mixture sum = {0};
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            bool is_near = columns[column] + 1 == x + column && rows[row] + 1 == y + row;
            mix_in(&sum, curve, texel_at(level, columns[column], rows[row]),
                   is_near ? NEAR_WEIGHT : 1);
        }
    }
    return sum;
}

/* A clear texel with no visible neighbour takes its colour from the next smaller level. */
static void fill_holes(const rw_mip_level *level, const rw_mip_level *smaller,
                       const curves *curve) {
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            uint8_t *texel = texel_at(level, x, y);
            if (texel[3] > 0)
                continue;
            mixture sum = neighbours_of(level, x, y, curve);
            if (!paint(texel, curve, &sum))
                memcpy(texel,
                       texel_at(smaller, x * smaller->width / level->width,
                                y * smaller->height / level->height),
                       3);
        }
    }
}

bool rw_mipmaps_make(rw_mipmaps *mipmaps, const rw_allocator *allocator, const rw_image *image) {
    rw_mip_level *levels = mipmaps->levels;
    size_t size = 0;
    mipmaps->count = 0;
    for (uint32_t width = image->width, height = image->height; width > 0 || height > 0;
         width /= 2, height /= 2) {
        rw_mip_level level = {NULL, width ? width : 1, height ? height : 1};
        levels[mipmaps->count++] = level;
        size += 4 * (size_t)level.width * level.height;
    }
    levels[0].pixels = rw_alloc(allocator, size);
    if (!levels[0].pixels)
        return false;
    memcpy(levels[0].pixels, image->pixels, 4 * (size_t)image->width * image->height);
    curves curve;
    make_curves(&curve);
    for (uint32_t i = 1; i < mipmaps->count; i++) {
        levels[i].pixels = texel_at(&levels[i - 1], 0, levels[i - 1].height);
        shrink(&levels[i - 1], &levels[i], &curve);
    }
    for (uint32_t i = mipmaps->count; i > 1; i--)
        fill_holes(&levels[i - 2], &levels[i - 1], &curve);
    return true;
}
