/* What a world has to show, gathered from its components. It does not depend on a view. */
#ifndef RW_RENDER_STAGE_H
#define RW_RENDER_STAGE_H

#include "plugins/render/components.h"
#include "plugins/render/mesh.h"
#include "rowan/query.h"
#include "runtime/drawing.h"
#include "runtime/geometry.h"

typedef struct rw_drawable {
    rw_affine box; /* takes the mesh's cube into the world */
    rw_color color;
    float cap; /* the share of the height that a round mesh's two ends take up; else 1 */
    rw_mesh_key mesh;
    bool mirrored;
    bool casts_shadow;
    uint32_t ground; /* a patch's, among the stage's; its box then only bounds it */
    uint16_t first_column, first_row;
} rw_drawable;

typedef struct rw_ground {
    rw_height_field field;
    rw_affine grid; /* takes a column, a height and a row into the world */
} rw_ground;

typedef struct rw_lamp {
    rw_light light;
    rw_vec3 position, direction;
} rw_lamp;

typedef struct rw_stage {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_render_components components;
    rw_query *shapes, *fields, *lights, *cameras;

    /* As of the last gathering. */
    RW_ARRAY(rw_drawable) drawables;
    RW_ARRAY(rw_ground) grounds;
    RW_ARRAY(rw_lamp) lamps;
    rw_lighting lighting;
} rw_stage;

/* Registers the components. Free the stage even if this fails. */
rw_status rw_stage_open(rw_stage *stage, rw_engine *engine);
void rw_stage_free(rw_stage *stage);

rw_status rw_stage_gather(rw_stage *stage);

/* Whether a box has neither shrunk to a point nor grown past what floats hold. */
bool rw_box_has_size(const rw_affine *box);

/* The box around a rectangle of the XY plane of `placement`. */
rw_affine rw_box_of_rect(const rw_affine *placement, rw_rect rect);

#endif
