/* What menus and drags do to the selected nodes. */
#ifndef RW_EDITOR_NODE_ACTIONS_H
#define RW_EDITOR_NODE_ACTIONS_H

#include "editor/state.h"

/* `parent`; but for the world's root in a prefab, the prefab's own, so that it keeps only one. */
rw_node rw_parent_for_new(rw_editor *editor, rw_node parent);

/* One that no file has yet. */
const char *rw_free_path(rw_editor *editor, const char *folder, const char *name,
                         const char *extension);
bool rw_put_on_clipboard(rw_editor *editor, const char *text);
void rw_nodes_duplicate(rw_editor *editor);
void rw_nodes_delete(rw_editor *editor);
void rw_nodes_copy(rw_editor *editor);
void rw_nodes_cut(rw_editor *editor);
void rw_nodes_paste(rw_editor *editor);
void rw_nodes_paste_inside(rw_editor *editor);
void rw_nodes_recover(rw_editor *editor);
void rw_nodes_activate_camera(rw_editor *editor);
void rw_nodes_move(rw_editor *editor, rw_nodes nodes, rw_node parent, rw_node before);
void rw_nodes_make_prefabs(rw_editor *editor, rw_nodes nodes, const char *folder);

#endif
