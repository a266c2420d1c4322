/* Height fields, cut into square patches that are culled and simplified one by one. */
#ifndef RW_RENDER_GROUND_H
#define RW_RENDER_GROUND_H

#include "modules/render/stage.h"

/* The mesh that a patch needs in a view. */
rw_mesh_key rw_ground_mesh(const rw_ground *ground, const rw_drawable *patch, const rw_view *view);

#endif
