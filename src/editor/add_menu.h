/* New nodes: from the one Add menu that every panel shares, and from files. */
#ifndef RW_EDITOR_ADD_MENU_H
#define RW_EDITOR_ADD_MENU_H

#include "editor/state.h"

/* A point is in the world; with NULL a node stands where its file or its parent says. */
void rw_add_menu_show(rw_editor *editor, rw_node parent, const rw_vec3 *point);
bool rw_can_place_file(rw_editor *editor, const char *path);
void rw_place_file(rw_editor *editor, const char *path, rw_node parent, const rw_vec3 *point);

#endif
