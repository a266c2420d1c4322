/* Fills a render list from the world's components. */
#ifndef RW_MODULES_RENDER_LIST_GATHERING_H
#define RW_MODULES_RENDER_LIST_GATHERING_H

#include "modules/render/list/render_list.h"

/* Registers the components. Free the render list even if this fails. */
rw_status rw_render_list_open(rw_render_list *list, rw_engine *engine);
void rw_render_list_free(rw_render_list *list);

/* Empties it. */
void rw_render_list_start(rw_render_list *list);

/* These two add to it: the first all shapes and models, and the second the terrains and lamps. */
rw_status rw_render_list_add_solids(rw_render_list *list);
rw_status rw_render_list_add_surroundings(rw_render_list *list);

/* Adds what the node in a slot has of one source, if it takes part. `affines` are the world's. */
void rw_render_list_add_slot(rw_render_list *list, const rw_affine *affines, uint32_t slot,
                             rw_solid_source source);

/* A node that takes part, as it would be at `placement`. */
rw_solid_node rw_solid_node_at(const rw_render_list *list, uint32_t slot,
                               const rw_affine *placement);

/* Gathers the solids of one node alone, whether or not it takes part. */
rw_status rw_render_list_gather_node(rw_render_list *list, rw_node node);

/* Adds the models that painters have asked for. */
rw_status rw_render_list_add_painted(rw_render_list *list, const rw_canvas *canvas);

#endif
