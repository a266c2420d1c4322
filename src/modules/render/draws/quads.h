/* A canvas's quads, sorted and batched. */
#ifndef RW_MODULES_RENDER_DRAWS_QUADS_H
#define RW_MODULES_RENDER_DRAWS_QUADS_H

#include "rowan/extend/canvas.h"

/* The texels that quad_vertex.glsl reads. */
typedef struct rw_quad_instance {
    struct {
        rw_vec3f place; /* from the view's position, or pixels */
        float shape; /* by turns: half the width and height, the corners' radius, the rim's width */
    } corners[4];    /* of the source */
    float source[4]; /* left, top, right and bottom, in texels; likewise `clip`, in pixels */
    rw_color color;
    float clip[4];
} rw_quad_instance;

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
    bool is_translucent; /* the colour of a quad of it is */
    bool is_shaped;      /* a quad of it has round corners or a rim */
    bool is_cut; /* one lies aslant, partly nearer or farther than an orthographic view reaches */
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

enum {
    RW_QUAD_GRID = 64, /* cells along each side of the screen */
};

/* Zeroed at first, then kept from one frame to the next. */
typedef struct rw_quads {
    const rw_canvas *canvas;
    RW_ARRAY(rw_quad_batch) batches;
    RW_ARRAY(rw_quad_instance) instances; /* batch by batch, once finished */
    RW_ARRAY(uint32_t) places;            /* the batch of each, until then */
    bool is_shuffled;                     /* one has joined a batch that was not the last */
    bool finds_cuts;
    uint32_t first_open; /* batches before this take no more quads */
    uint32_t last_batch_over[RW_QUAD_GRID][RW_QUAD_GRID];
    RW_ARRAY(rw_quad_cover) covers;
    uint32_t last_cover[RW_QUAD_GRID][RW_QUAD_GRID]; /* from 1, or 0 */
} rw_quads;

/* Only among solids does a quad's depth matter. */
void rw_quads_start(rw_quads *quads, const rw_canvas *canvas, bool has_solids);

/* A quad joins an earlier batch of its kind if nothing that came between lies under it. These are
 * false when memory runs out. */
bool rw_quads_add_group(rw_quads *quads, const rw_quad_group *group);
bool rw_quads_add_screen(rw_quads *quads);
bool rw_quads_finish(rw_quads *quads);

/* Ends the batches so far, so that something else can be drawn after them. Gives their number. */
uint32_t rw_quads_close_batches(rw_quads *quads);

void rw_quads_free(rw_quads *quads, const rw_allocator *allocator);

#endif
