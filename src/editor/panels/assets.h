/* The assets panel: a tree of folders, and a grid of what one of them holds. */
#ifndef RW_EDITOR_PANELS_ASSETS_H
#define RW_EDITOR_PANELS_ASSETS_H

#include "editor/state.h"

void rw_assets_show(rw_editor *editor);

#endif
