/* The rows that the hierarchy has, listed again only when the tree changes. */
#ifndef RW_EDITOR_PANELS_HIERARCHY_ROWS_H
#define RW_EDITOR_PANELS_HIERARCHY_ROWS_H

#include "editor/state.h"

bool rw_row_is_open(const rw_editor *editor, rw_node node);
void rw_row_set_open(rw_editor *editor, rw_node node, bool is_open);
void rw_rows_refresh(rw_editor *editor);
uint32_t rw_row_of(const rw_editor *editor, rw_node node); /* the count of rows if it has none */
void rw_rows_select_all(rw_editor *editor);
void rw_rows_step(rw_editor *editor, int down, int right);

#endif
