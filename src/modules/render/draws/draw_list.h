/* One view of a render list, culled, sorted and batched: all that the passes need in order to draw.
 */
#ifndef RW_MODULES_RENDER_DRAWS_DRAW_LIST_H
#define RW_MODULES_RENDER_DRAWS_DRAW_LIST_H

#include "modules/render/draws/lights.h"
#include "modules/render/draws/quads.h"
#include "modules/render/draws/shadows.h"

/* The per-instance attributes of attributes.glsl. */
typedef struct rw_instance {
    rw_vec3f x_axis, y_axis, z_axis;
    rw_vec3f position; /* from the view's, so that floats are enough anywhere in the world */
    rw_color color;
    float cap;
    float cascade;    /* in the shadow pass */
    float handedness; /* -1 if it is mirrored */
    float firsts[2];  /* a patch's first cell; or a model's first texels of joints and of weights */
} rw_instance;

/* What the instances of one draw call share. It has no padding, so its bytes are a key. Its
 * pointers live until the render list next gathers. */
typedef struct rw_draw_kind {
    const rw_resolved_material *resolved;
    const rw_primitive *primitive; /* of a model, else NULL */
    const rw_ground *ground;       /* of patches, else NULL */
    uint64_t model_version;
    rw_mesh_key mesh;
    bool mirrored, is_skinned;
} rw_draw_kind;

typedef struct rw_draw {
    rw_draw_kind kind;
    uint32_t first, count; /* of the draw list's instances */
    uint32_t quads_before; /* the batches of quads that are drawn before a blended one */
} rw_draw;

typedef enum rw_pass {
    RW_PASS_SHADOW,
    RW_PASS_OPAQUE,
    RW_PASS_OUTLINE,
    RW_PASS_BLENDED, /* back to front */
    RW_PASS_COUNT,
} rw_pass;

/* A drawable that a pass will draw. */
typedef struct rw_draw_list_entry {
    uint32_t order; /* in the blended pass */
    uint32_t drawable, kind;
    uint32_t cascade;
} rw_draw_list_entry;

/* Zeroed at first, then kept from one frame of a view to the next. */
typedef struct rw_draw_list {
    const rw_render_list *list;
    rw_view view;
    double time;
    bool blends_srgb; /* the scene's target then holds sRGB, and not linear colour */
    rw_lights lights;
    rw_shadows shadows;
    RW_ARRAY(rw_instance) instances;
    RW_ARRAY(rw_draw) draws[RW_PASS_COUNT];
    rw_quads quads;
    uint32_t world_batch_count; /* of quads; the rest are the screen's */

    /* Working room. */
    RW_ARRAY(rw_draw_list_entry) entries[RW_PASS_COUNT], sorting_room;
    RW_ARRAY(const rw_draw_kind *) kinds;
    RW_ARRAY(uint32_t) places;  /* of each kind's next instance */
    uint32_t recent_kinds[256]; /* guesses, by a hash that is quicker than the map's */
    rw_map kind_indices;
    rw_arena kind_room;
    uint32_t groups_done;
} rw_draw_list;

/* Of the canvas's view. Its groups have been sorted. */
rw_status rw_draw_list_make(rw_draw_list *draw_list, const rw_render_list *list,
                            const rw_canvas *canvas);
void rw_draw_list_free(rw_draw_list *draw_list, const rw_allocator *allocator);

#endif
