/* Changes the selection, as the user asks. */
#ifndef RW_EDITOR_SELECTING_H
#define RW_EDITOR_SELECTING_H

#include "editor/state.h"

void rw_select(rw_editor *editor, rw_nodes nodes);
void rw_select_node(rw_editor *editor, rw_node node); /* or none, if it is null */
void rw_select_also(rw_editor *editor, rw_node node);
void rw_select_toggle(rw_editor *editor, rw_node node);

#endif
