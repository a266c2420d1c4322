/* Pictures in memory, from files or made by a plugin. */
#ifndef ROWAN_EXTEND_IMAGES_H
#define ROWAN_EXTEND_IMAGES_H

#include "rowan/extend/assets.h"

enum {
    RW_MAX_IMAGE_SIDE = 16384,
};

typedef struct rw_image {
    const uint8_t *pixels; /* R, G, B and straight alpha, row by row from the top left */
    uint32_t width, height;
    uint64_t version;           /* differs whenever the pixels do */
    bool is_placeholder;        /* it is then drawn whole, whatever part is asked for */
    bool has_holes, has_shades; /* texels of a file whose alpha is 0, and between 0 and 1 */
} rw_image;

/* A PNG, JPEG, WebP, BMP, GIF or TGA file, turned as its EXIF says. One that is missing or damaged
 * is reported once, and gives the placeholder; no path gives NULL. It lives as long as any asset.
 */
const rw_image *rw_image_get(rw_assets *assets, const char *path);

/* The placeholder: a checker of magenta and white. */
extern const rw_image rw_checker_image;

/* Decodes the bytes of such a file into the job's arena. A failure sets the job's problem. */
rw_status rw_image_decode(rw_asset_job *job, const void *bytes, size_t size, rw_image *image);

/* For a decoder: fails the job if a side is past the limit. */
rw_status rw_image_check_size(rw_asset_job *job, uint32_t width, uint32_t height);

/* For an image whose pixels and size its owner fills in. Call this before it is first drawn, and
 * after each change. */
void rw_image_mark_changed(rw_assets *assets, rw_image *image);

#endif
