/* What the gizmo's handles and its drags share. */
#ifndef RW_EDITOR_VIEWPORT_GIZMO_HANDLES_H
#define RW_EDITOR_VIEWPORT_GIZMO_HANDLES_H

#include "editor/state.h"

/* The first three of each kind are for X, Y and Z. A plane is named by its normal. */
enum {
    RW_HANDLE_NONE,
    RW_HANDLE_AXIS,
    RW_HANDLE_PLANE = RW_HANDLE_AXIS + 3,
    RW_HANDLE_CENTRE = RW_HANDLE_PLANE + 3,
};

/* Draws them about `pivot`, and gives the one that is under the mouse. */
int rw_handles_show(rw_editor *editor, rw_vec3 pivot);

/* An axis's length on the screen. */
static inline double rw_handle_length(void) {
    return 6 * rw_gui_em();
}

#endif
