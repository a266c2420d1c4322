/* The selected nodes, as edits and Play replace them. */
#ifndef RW_EDITOR_SELECTION_H
#define RW_EDITOR_SELECTION_H

#include "editor/state.h"

rw_nodes rw_selected(const rw_editor *editor);
rw_node rw_primary(const rw_editor *editor); /* null if nothing is selected */
bool rw_is_selected(const rw_editor *editor, rw_node node);
void rw_selection_clear(rw_editor *editor);
bool rw_selection_add(rw_editor *editor, rw_node node); /* false unless it is new to it */
void rw_selection_follow(rw_editor *editor);
void rw_selection_enter_game(rw_editor *editor);
bool rw_lies_in_selection(const rw_editor *editor, rw_node node); /* below a selected node */

void rw_set_mark(const rw_allocator *allocator, rw_marks *marks, rw_node node, bool is_set);

static inline bool rw_has_mark(const rw_marks *marks, rw_node node) {
    return node.index < marks->count && node.generation &&
           marks->items[node.index] == node.generation;
}

#endif
