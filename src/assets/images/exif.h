/* The way up of a photograph. */
#ifndef RW_ASSETS_IMAGES_EXIF_H
#define RW_ASSETS_IMAGES_EXIF_H

#include "rowan/base.h"

/* How the stored pixels become the picture. The flips are of the stored axes. */
typedef struct rw_exif_orientation {
    bool swaps_axes, flips_x, flips_y;
} rw_exif_orientation;

/* From EXIF data, and from a whole JPEG file. What says nothing, or is damaged, is upright. */
rw_exif_orientation rw_exif_read(const unsigned char *bytes, size_t size);
rw_exif_orientation rw_exif_read_jpeg(const unsigned char *bytes, size_t size);

#endif
