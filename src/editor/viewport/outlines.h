/* What the picture does not show: the selection, colliders, lights and cameras. */
#ifndef RW_EDITOR_VIEWPORT_OUTLINES_H
#define RW_EDITOR_VIEWPORT_OUTLINES_H

#include "editor/state.h"

/* Gives the node whose icon lies under the mouse, or null. */
rw_node rw_outlines_show(rw_editor *editor);

#endif
