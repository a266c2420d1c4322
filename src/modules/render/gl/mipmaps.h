/* The levels of a texture whose alpha is straight, made so that filtering shows no hidden colour.
 */
#ifndef RW_MODULES_RENDER_GL_MIPMAPS_H
#define RW_MODULES_RENDER_GL_MIPMAPS_H

#include "rowan/extend/images.h"

enum {
    RW_MOST_MIP_LEVELS = 15,
};

typedef struct rw_mip_level {
    uint8_t *pixels;
    uint32_t width, height;
} rw_mip_level;

typedef struct rw_mipmaps {
    rw_mip_level levels[RW_MOST_MIP_LEVELS];
    uint32_t count;
} rw_mipmaps;

/* Each level averages sRGB colours by their alpha, and a wholly clear texel takes the colour around
 * it. The caller frees the first level's pixels. False when memory runs out. */
bool rw_mipmaps_make(rw_mipmaps *mipmaps, const rw_allocator *allocator, const rw_image *image);

#endif
