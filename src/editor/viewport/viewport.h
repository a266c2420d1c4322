/* The panel that shows the scene, or during Play the game. */
#ifndef RW_EDITOR_VIEWPORT_VIEWPORT_H
#define RW_EDITOR_VIEWPORT_VIEWPORT_H

#include "editor/state.h"

void rw_viewport_show(rw_editor *editor, rw_area area);

#endif
