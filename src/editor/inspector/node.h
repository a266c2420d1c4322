/* The top of the inspector: what every node has. */
#ifndef RW_EDITOR_INSPECTOR_NODE_H
#define RW_EDITOR_INSPECTOR_NODE_H

#include "editor/state.h"

/* Its name, tags, layer and transform; or the scene's name. */
void rw_inspect_node(rw_editor *editor);

#endif
