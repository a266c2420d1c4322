#include "editor/selection.h"

void rw_set_mark(const rw_allocator *allocator, rw_marks *marks, rw_node node, bool is_set) {
    if (!is_set && node.index >= marks->count)
        return;
    if (!rw_array_reserve(allocator, marks, (size_t)node.index + 1))
        return;
    while (marks->count <= node.index)
        marks->items[marks->count++] = 0;
    marks->items[node.index] = is_set ? node.generation : 0;
}

rw_nodes rw_selected(const rw_editor *editor) {
    return (rw_nodes){editor->selection.nodes.items, editor->selection.nodes.count};
}

rw_node rw_primary(const rw_editor *editor) {
    rw_nodes nodes = rw_selected(editor);
    return nodes.count ? nodes.items[nodes.count - 1] : (rw_node){0};
}

bool rw_is_selected(const rw_editor *editor, rw_node node) {
    return rw_has_mark(&editor->selection.marks, node);
}

bool rw_lies_in_selection(const rw_editor *editor, rw_node node) {
    do
        node = rw_node_parent(editor->world, node);
    while (!rw_node_is_null(node) && !rw_is_selected(editor, node));
    return !rw_node_is_null(node);
}

void rw_selection_clear(rw_editor *editor) {
    rw_selection *selection = &editor->selection;
    while (selection->nodes.count > 0)
        rw_set_mark(editor->allocator, &selection->marks,
                    selection->nodes.items[--selection->nodes.count], false);
}

bool rw_selection_add(rw_editor *editor, rw_node node) {
    rw_selection *selection = &editor->selection;
    if (rw_node_is_null(node) || rw_is_selected(editor, node) ||
        !rw_array_push(editor->allocator, &selection->nodes, node))
        return false;
    rw_set_mark(editor->allocator, &selection->marks, node, true);
    return true;
}

/* In a game the dead are dropped. In the scene a node that comes back is selected again. */
void rw_selection_follow(rw_editor *editor) {
    rw_selection *selection = &editor->selection;
    uint32_t count = selection->nodes.count;
    rw_selection_clear(editor);
    for (uint32_t i = 0; editor->game && i < count; i++) {
        if (rw_node_is_valid(editor->world, selection->nodes.items[i]))
            rw_selection_add(editor, selection->nodes.items[i]);
    }
    for (uint32_t i = 0; !editor->game && i < selection->refs.count; i++)
        rw_selection_add(editor, rw_session_node(editor->session, selection->refs.items[i]));
}

/* The primary node is looked for in the game by its path. */
void rw_selection_enter_game(rw_editor *editor) {
    char path[RW_PATH_SIZE];
    rw_world *world = rw_engine_world(editor->game);
    rw_node_path(rw_engine_world(editor->edited), rw_primary(editor), path, sizeof path);
    rw_selection_clear(editor);
    if (*path)
        rw_selection_add(editor, rw_node_find(world, rw_world_root(world), path));
}
