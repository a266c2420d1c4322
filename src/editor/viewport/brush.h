/* The terrain brushes. A stroke works on a copy, which the terrain's private height field shows
 * meanwhile. Letting go writes the side file, as one step. */
#ifndef RW_EDITOR_VIEWPORT_BRUSH_H
#define RW_EDITOR_VIEWPORT_BRUSH_H

#include "editor/state.h"

bool rw_brush_show(rw_editor *editor); /* true while it has the mouse */
void rw_brush_show_options(rw_editor *editor);
void rw_brush_drop(rw_editor *editor);
bool rw_brush_is_possible(const rw_editor *editor);

#endif
