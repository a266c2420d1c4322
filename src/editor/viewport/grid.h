/* The grid. It is painted into the scene as thin quads, so that solids hide it. */
#ifndef RW_EDITOR_VIEWPORT_GRID_H
#define RW_EDITOR_VIEWPORT_GRID_H

#include "editor/state.h"

void rw_viewport_add_grid(rw_editor *editor);

#endif
