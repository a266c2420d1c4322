/* Moves, turns and scales the selection as a handle is dragged. Each frame starts again from where
 * the nodes were when the drag began, so that no error gathers. */
#ifndef RW_EDITOR_VIEWPORT_GIZMO_H
#define RW_EDITOR_VIEWPORT_GIZMO_H

#include "editor/state.h"

bool rw_gizmo_show(rw_editor *editor); /* true while it has the mouse */

#endif
