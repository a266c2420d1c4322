/* Turns each kind of solid into drawables. When memory runs out, these set the render list's
 * `failed`. */
#ifndef RW_MODULES_RENDER_LIST_SOLIDS_H
#define RW_MODULES_RENDER_LIST_SOLIDS_H

#include "modules/render/list/render_list.h"

/* How a shape sizes its mesh. */
typedef struct rw_shape_form {
    rw_vec3f half_size;
    float cap;
    bool stands_up; /* a plane that faces Z, with the top of its texture toward +Y */
} rw_shape_form;

rw_shape_form rw_shape_form_of(const rw_shape *shape);
rw_affine rw_shape_box(const rw_shape_form *form, const rw_affine *placement);

void rw_render_list_add_shape(rw_render_list *list, const rw_solid_node *owner,
                              const rw_shape *shape);
void rw_render_list_add_model(rw_render_list *list, const rw_solid_node *owner,
                              const rw_mesh_renderer *renderer);

/* That of its material file, or else of its first primitive; NULL if it has neither. */
const rw_resolved_material *rw_first_material_of(rw_engine *engine,
                                                 const rw_mesh_renderer *renderer);

/* Adds a drawable for each patch. */
void rw_render_list_add_ground(rw_render_list *list, const rw_solid_node *owner,
                               const rw_height_field *field);

#endif
