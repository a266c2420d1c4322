/* Turns each kind of solid into drawables. When memory runs out, these set the render list's
 * `failed`. */
#ifndef RW_MODULES_RENDER_LIST_SOLIDS_H
#define RW_MODULES_RENDER_LIST_SOLIDS_H

#include "modules/render/list/render_list.h"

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
