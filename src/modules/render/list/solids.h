/* Turns each kind of solid into drawables. When memory runs out, these set the stage's `failed`. */
#ifndef RW_RENDER_SOLIDS_H
#define RW_RENDER_SOLIDS_H

#include "modules/render/stage.h"

/* What a node brings to any solid. */
typedef struct rw_bearer {
    rw_node node;
    const rw_affine *placement;
    rw_color color;
    const rw_material *material; /* may be NULL */
} rw_bearer;

void rw_stage_add_shape(rw_stage *stage, const rw_bearer *bearer, const rw_shape *shape);
void rw_stage_add_model(rw_stage *stage, const rw_bearer *bearer, const rw_mesh_renderer *renderer);

/* That of its material file, or else of its first primitive; NULL if it has neither. */
const rw_look *rw_first_look_of(rw_engine *engine, const rw_mesh_renderer *renderer);

/* Adds a drawable for each patch. */
void rw_stage_add_ground(rw_stage *stage, const rw_bearer *bearer, const rw_height_field *field);

/* `base` as the bearer's material changes it. It lives until the stage next gathers. */
const rw_look *rw_stage_look(rw_stage *stage, const rw_bearer *bearer, const rw_look *base);

/* Gives the drawable the bearer's node and colour, and adds it unless it is nothing to see. */
void rw_stage_add(rw_stage *stage, const rw_bearer *bearer, rw_drawable *drawable);

#endif
