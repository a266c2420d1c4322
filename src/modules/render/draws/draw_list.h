/* One view of a render list, culled, sorted and batched: all that the passes need in order to draw.
 */
#ifndef RW_MODULES_RENDER_DRAWS_DRAW_LIST_H
#define RW_MODULES_RENDER_DRAWS_DRAW_LIST_H

#include "modules/render/draws/lights.h"
#include "modules/render/draws/quads.h"
#include "modules/render/draws/visible.h"

typedef struct rw_draw {
    rw_draw_kind kind;
    uint32_t first, count; /* of the draw list's `numbers` */
    uint32_t quads_before; /* the batches of quads that are drawn before a blended one */
    uint32_t cascade;      /* in the shadow pass */
} rw_draw;

typedef enum rw_pass {
    RW_PASS_SHADOW,
    RW_PASS_OPAQUE,
    RW_PASS_OUTLINE,
    RW_PASS_BLENDED, /* back to front */
    RW_PASS_COUNT,
} rw_pass;

/* Zeroed at first, then kept from one frame of a view to the next. */
typedef struct rw_draw_list {
    const rw_render_list *list;
    rw_view view;
    double time;
    bool blends_srgb; /* the scene's target then holds sRGB, and not linear colour */
    rw_lights lights;
    rw_shadows shadows;
    rw_visible visible;
    RW_ARRAY(uint32_t) numbers; /* of instances, draw by draw, with gaps */
    rw_spans written;           /* those that differ from the last frame's */
    uint64_t
        frame; /* what is `written`, here and among the resting solids, is since the one before */
    RW_ARRAY(rw_draw) draws[RW_PASS_COUNT];
    rw_quads quads;
    uint32_t world_batch_count; /* of quads; the rest are the screen's */

    /* Working room. */
    uint32_t numbers_used;
    RW_ARRAY(uint64_t) words;
    RW_ARRAY(uint32_t) sorted;
    uint32_t groups_done;
} rw_draw_list;

/* Of the canvas's view. Its groups have been sorted. */
rw_status rw_draw_list_make(rw_draw_list *draw_list, const rw_render_list *list,
                            const rw_retained *retained, const rw_canvas *canvas);
void rw_draw_list_free(rw_draw_list *draw_list, const rw_allocator *allocator);

#endif
