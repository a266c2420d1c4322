/* One row of the inspector: a label, and a widget that edits every selected node. */
#ifndef RW_EDITOR_INSPECTOR_ROWS_H
#define RW_EDITOR_INSPECTOR_ROWS_H

#include "editor/inspector/row.h"

/* The last of the inspected nodes. */
rw_node rw_shown_node(rw_editor *editor);

/* Takes the key out of the file; or during Play, unsets an optional property. */
void rw_reset_key(rw_editor *editor, rw_node node, const char *key);

void rw_row_show(rw_editor *editor, const rw_row *row);

/* A row's label, with its override mark and its menu. Its widget follows on the same line. */
void rw_row_begin(rw_editor *editor, const char *key, const char *label, const char *doc);
void rw_row_end(void);

/* A header with the key's `enabled` and a menu; true if what follows is shown. */
bool rw_section_header(rw_editor *editor, const char *key, const char *title,
                       const bool *is_enabled, bool is_mixed);

#endif
