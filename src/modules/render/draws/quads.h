/* A canvas's quads, sorted and batched. */
#ifndef RW_MODULES_RENDER_DRAWS_QUADS_H
#define RW_MODULES_RENDER_DRAWS_QUADS_H

#include "rowan/extend/canvas.h"

/* The per-instance attributes of quad_vertex.glsl. */
typedef struct rw_quad_instance {
    rw_vec3f corners[4]; /* of the source: from the view's position, or pixels */
    float source[4];     /* left, top, right and bottom, in texels; likewise `clip`, in pixels */
    rw_color color;
    float half_size[2], radius, border;
    float clip[4];
} rw_quad_instance;

/* As quad_fragment.glsl counts them. */
typedef enum rw_sampling {
    RW_SAMPLING_NEAREST,
    RW_SAMPLING_LINEAR,
    RW_SAMPLING_MIPMAPS, /* only for a whole image, since smaller levels mix a sheet's cells */
} rw_sampling;

/* One draw call. */
typedef struct rw_quad_batch {
    const rw_image *image;
    rw_sampling sampling;
    rw_blend blend;
    uint32_t first, count;
    rw_rect bounds; /* in pixels; only of one that reads the backdrop */
} rw_quad_batch;

/* Such a batch blends with a copy of the picture, so none of its quads may lie over another. */
static inline bool rw_batch_reads_backdrop(const rw_quad_batch *batch) {
    return batch->blend >= RW_BLEND_OVERLAY;
}

/* A quad of such a batch, in the list of one cell of the grid. */
typedef struct rw_quad_cover {
    rw_rect bounds;
    uint32_t batch;
    uint32_t earlier; /* from 1, or 0 */
} rw_quad_cover;

typedef struct rw_placed_quad {
    rw_quad_instance instance;
    uint32_t batch;
} rw_placed_quad;

enum {
    RW_QUAD_GRID = 64, /* cells along each side of the screen */
};

/* Zeroed at first, then kept from one frame to the next. */
typedef struct rw_quads {
    const rw_canvas *canvas;
    RW_ARRAY(rw_quad_batch) batches;
    RW_ARRAY(rw_quad_instance) instances; /* batch by batch, once finished */
    RW_ARRAY(rw_placed_quad) placed;
    uint32_t first_open; /* batches before this take no more quads */
    uint32_t last_batch_over[RW_QUAD_GRID][RW_QUAD_GRID];
    RW_ARRAY(rw_quad_cover) covers;
    uint32_t last_cover[RW_QUAD_GRID][RW_QUAD_GRID]; /* from 1, or 0 */
} rw_quads;

void rw_quads_start(rw_quads *quads, const rw_canvas *canvas);

/* A quad joins an earlier batch of its kind if nothing that came between lies under it. These are
 * false when memory runs out. */
bool rw_quads_add_group(rw_quads *quads, const rw_quad_group *group);
bool rw_quads_add_screen(rw_quads *quads);
bool rw_quads_finish(rw_quads *quads);

/* Ends the batches so far, so that something else can be drawn after them. Gives their number. */
uint32_t rw_quads_close_batches(rw_quads *quads);

void rw_quads_free(rw_quads *quads, const rw_allocator *allocator);

#endif
