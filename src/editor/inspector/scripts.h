/* A node's scripts in the inspector, with the parameters that their `defaults` declare. */
#ifndef RW_EDITOR_INSPECTOR_SCRIPTS_H
#define RW_EDITOR_INSPECTOR_SCRIPTS_H

#include "editor/state.h"

void rw_attach_script(rw_editor *editor, rw_node node, const char *path);

void rw_inspect_scripts(rw_editor *editor);

#endif
