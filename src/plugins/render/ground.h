/* Height fields, cut into square patches that are culled and simplified one by one. */
#ifndef RW_RENDER_GROUND_H
#define RW_RENDER_GROUND_H

#include "plugins/render/stage.h"

/* Adds a node's field to the stage, with a drawable for each patch. False when memory runs out. */
bool rw_ground_add(rw_stage *stage, rw_node node, const rw_height_field *field, rw_color color);

/* The mesh that a patch needs in a view. */
rw_mesh_key rw_ground_mesh(const rw_ground *ground, const rw_drawable *patch, const rw_view *view);

#endif
