/* PNG files, through libpng. A wrong checksum anywhere in one is a fault. */
#ifndef ROWAN_EXTEND_PNG_H
#define ROWAN_EXTEND_PNG_H

#include "rowan/extend/assets.h"

#include <png.h>

/* Reads the rows, and then calls png_read_end. The header has been read, and its size is within
 * the limit of an image. A fault jumps out, so whatever this allocates must be kept in `user`. */
typedef rw_status rw_png_row_reader(png_structp png, png_infop info, void *user);

/* A failure sets the job's problem. */
rw_status rw_png_read(rw_asset_job *job, const unsigned char *bytes, size_t size,
                      rw_png_row_reader *read_rows, void *user);

#endif
