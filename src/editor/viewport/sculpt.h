/* What a brush does to a terrain's heights and paint, and their files. No UI. */
#ifndef RW_EDITOR_VIEWPORT_SCULPT_H
#define RW_EDITOR_VIEWPORT_SCULPT_H

#include "rowan/extend/buffer.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/images.h"

/* One touch of a round brush. Places run from 0 to 1 over the terrain, and so do its two radii. */
typedef struct rw_dab {
    rw_vec2 centre, radii;
    double amount; /* at its centre: of height to add, or the share to smooth or to cover */
} rw_dab;

/* From 0 to 1, between the samples. */
double rw_height_at(const rw_height_field *field, rw_vec2 place);

/* `heights` are the field's own. */
void rw_dab_lift(rw_height_field *field, float *heights, rw_dab dab);
void rw_dab_smooth(const rw_height_field *field, float *heights, rw_dab dab);

/* A colour with no alpha rubs paint out. */
void rw_dab_paint(const rw_image *image, uint8_t *pixels, rw_dab dab, rw_color color);

/* As PNG files. False when memory runs out. */
bool rw_encode_heights(const rw_height_field *field, rw_buffer *out);
bool rw_encode_paint(const rw_image *image, rw_buffer *out);

#endif
