/* One way to change a key, whether that goes to the document or to a running game. */
#ifndef RW_EDITOR_CHANGES_H
#define RW_EDITOR_CHANGES_H

#include "editor/state.h"

/* False during Play, after saying that this must wait. */
bool rw_play_allows(rw_editor *editor, const char *what);

/* Everything until the mouse and the keyboard are let go is one step. */
void rw_begin_gesture(rw_editor *editor, const char *label);
void rw_end_gesture(rw_editor *editor);

/* NULL removes the key. */
bool rw_change(rw_editor *editor, rw_node node, const char *key, const rw_value *value);
void rw_change_selected(rw_editor *editor, const char *key, const rw_value *value);
void rw_change_transform(rw_editor *editor, rw_node node, const rw_transform *local);

/* The selection; or the root, for the scene's own keys. */
rw_nodes rw_inspected(rw_editor *editor);

#endif
