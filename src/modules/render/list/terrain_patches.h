/* Height fields, cut into square patches that are culled and simplified one by one. */
#ifndef RW_MODULES_RENDER_LIST_TERRAIN_PATCHES_H
#define RW_MODULES_RENDER_LIST_TERRAIN_PATCHES_H

#include "modules/render/list/render_list.h"

/* The mesh that a patch needs in a view. */
rw_mesh_key rw_ground_mesh(const rw_ground *ground, const rw_drawable *patch, const rw_view *view);

#endif
