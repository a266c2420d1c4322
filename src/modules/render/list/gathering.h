/* Fills a render list from the world's components. */
#ifndef RW_MODULES_RENDER_LIST_GATHERING_H
#define RW_MODULES_RENDER_LIST_GATHERING_H

#include "modules/render/list/render_list.h"

/* Registers the components. Free the render list even if this fails. */
rw_status rw_render_list_open(rw_render_list *list, rw_engine *engine);
void rw_render_list_free(rw_render_list *list);

rw_status rw_render_list_gather(rw_render_list *list);

/* Gathers the solids of one node alone, whether or not it takes part. */
rw_status rw_render_list_gather_node(rw_render_list *list, rw_node node);

/* Adds the models that painters have asked for. */
rw_status rw_render_list_add_painted(rw_render_list *list, const rw_canvas *canvas);

#endif
