#include "editor/selecting.h"

#include "editor/engines.h"
#include "editor/selection.h"

void rw_select_also(rw_editor *editor, rw_node node) {
    if (rw_selection_add(editor, node) && !editor->game)
        (void)rw_array_push(editor->allocator, &editor->selection.refs,
                            rw_session_ref(editor->session, node));
    editor->selection.wants_showing = true;
    editor->restless_frames = 3;
}

/* `nodes` may be the selection's own. */
void rw_select(rw_editor *editor, rw_nodes nodes) {
    const rw_node *kept = rw_arena_copy(&editor->frame, nodes.items, nodes.count * sizeof *kept);
    rw_editor_follow(editor);
    rw_selection_clear(editor);
    editor->selection.refs.count = editor->game ? editor->selection.refs.count : 0;
    for (uint32_t i = 0; kept && i < nodes.count; i++)
        rw_select_also(editor, kept[i]);
    editor->hierarchy.anchor = rw_primary(editor);
}

void rw_select_node(rw_editor *editor, rw_node node) {
    rw_select(editor, (rw_nodes){&node, !rw_node_is_null(node)});
}

void rw_select_toggle(rw_editor *editor, rw_node node) {
    rw_selection *selection = &editor->selection;
    if (!rw_is_selected(editor, node)) {
        rw_select_also(editor, node);
        editor->hierarchy.anchor = node;
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->nodes.count; i++) {
        if (!rw_node_equal(selection->nodes.items[i], node))
            selection->nodes.items[kept++] = selection->nodes.items[i];
    }
    selection->nodes.count = kept;
    rw_set_mark(editor->allocator, &selection->marks, node, false);
    rw_select(editor, rw_selected(editor));
    selection->wants_showing = false;
}
