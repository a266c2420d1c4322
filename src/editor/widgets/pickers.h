/* Searchable lists: of files, of nodes, and of whatever else is chosen from many. */
#ifndef RW_EDITOR_WIDGETS_PICKERS_H
#define RW_EDITOR_WIDGETS_PICKERS_H

#include "editor/inspector/row.h"

/* Each of the first two gives what has been chosen, or else NULL. */
rw_value *rw_pick_asset(rw_editor *editor, const rw_row *row, const char *path, double width);
rw_value *rw_pick_node(rw_editor *editor, rw_node node, bool is_mixed, double width);

/* The top of a popup that is searched, and its end. The first is true at Enter. */
bool rw_picker_begin(rw_editor *editor);
void rw_picker_end(void);

/* True if it is chosen. Where `takes_first` is set, the first that matches the search is. */
bool rw_picker_item(rw_editor *editor, const char *label, bool *takes_first);

#endif
