/* One view of a stage, culled, sorted and batched: all that the passes need in order to draw. */
#ifndef RW_RENDER_PLAN_H
#define RW_RENDER_PLAN_H

#include "plugins/render/layering.h"
#include "plugins/render/lights.h"
#include "plugins/render/quads.h"
#include "plugins/render/shadows.h"

/* The per-instance attributes of instance.glsl and ground.glsl. */
typedef struct rw_instance {
    rw_vec3f x_axis, y_axis, z_axis;
    rw_vec3f position; /* from the view's, so that floats are enough anywhere in the world */
    rw_color color;
    float cap;
    float cascade;       /* in the shadow pass */
    float first_cell[2]; /* of a patch of ground */
} rw_instance;

/* One draw call. */
typedef struct rw_draw {
    rw_mesh_key mesh;
    bool mirrored;
    uint32_t first, count;   /* of the plan's instances */
    const rw_ground *ground; /* of patches, else NULL; it lives until the stage next gathers */
    uint32_t quads_before;   /* the batches of quads that are drawn before a blended one */
} rw_draw;

typedef enum rw_pass {
    RW_PASS_SHADOW,
    RW_PASS_OPAQUE,
    RW_PASS_BLENDED, /* back to front */
    RW_PASS_COUNT,
} rw_pass;

/* A drawable that a pass will draw, at the detail that it needs. */
typedef struct rw_plan_entry {
    uint32_t order;
    uint32_t drawable;
    rw_mesh_key mesh;
    uint16_t cascade;
} rw_plan_entry;

/* Zeroed at first, then kept from one frame of a view to the next. */
typedef struct rw_plan {
    rw_view view;
    rw_lights lights;
    rw_shadows shadows;
    bool has_ground;
    bool blends_srgb; /* the scene's target then holds sRGB, and not linear colour */
    rw_quads quads;
    uint32_t world_batch_count; /* the rest are the screen's */
    uint32_t groups_done;
    rw_layering layering;
    RW_ARRAY(rw_instance) instances;
    RW_ARRAY(rw_draw) draws[RW_PASS_COUNT];
    RW_ARRAY(rw_plan_entry) entries[RW_PASS_COUNT], sorting_room;
} rw_plan;

/* Of the canvas's view. It sorts the canvas's groups. */
rw_status rw_plan_make(rw_plan *plan, const rw_stage *stage, rw_canvas *canvas);
void rw_plan_free(rw_plan *plan, const rw_allocator *allocator);

#endif
