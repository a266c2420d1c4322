/* The panel that shows the tree. */
#ifndef RW_EDITOR_PANELS_HIERARCHY_H
#define RW_EDITOR_PANELS_HIERARCHY_H

#include "editor/state.h"

void rw_hierarchy_show(rw_editor *editor);

#endif
