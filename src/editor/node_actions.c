#include "editor/node_actions.h"

#include "editor/changes.h"
#include "editor/properties.h"
#include "editor/selecting.h"
#include "editor/selection.h"

#include <SDL.h>

rw_node rw_parent_for_new(rw_editor *editor, rw_node parent) {
    return rw_node_equal(parent, rw_world_root(editor->world)) ? rw_session_top(editor->session)
                                                               : parent;
}

/* Ends the gesture that has made copies. Those beside a prefab's root, `top`, go under it. */
static void take_copies(rw_editor *editor, rw_status status, rw_nodes made, rw_node top) {
    rw_node root = rw_world_root(editor->world);
    if (status == RW_OK)
        rw_select(editor, made);
    for (uint32_t i = 0; status == RW_OK && i < rw_selected(editor).count; i++) {
        rw_node node = rw_selected(editor).items[i];
        if (!rw_node_equal(top, root) && rw_node_equal(rw_node_parent(editor->world, node), root))
            status = rw_edit_move(editor->session, node, top, (rw_node){0});
    }
    if (status != RW_OK)
        rw_session_cancel_group(editor->session);
    rw_end_gesture(editor);
}

void rw_nodes_duplicate(rw_editor *editor) {
    rw_nodes made;
    rw_node top = rw_session_top(editor->session);
    rw_begin_gesture(editor, "Duplicate");
    rw_status status = rw_edit_duplicate(editor->session, rw_selected(editor), &made);
    take_copies(editor, status, made, top);
}

void rw_nodes_delete(rw_editor *editor) {
    rw_edit_delete(editor->session, rw_selected(editor));
}

bool rw_put_on_clipboard(rw_editor *editor, const char *text) {
    if (SDL_SetClipboardText(text) == 0)
        return true;
    rw_editor_say(editor, RW_INK_ERROR, "The clipboard cannot be written: %s", SDL_GetError());
    return false;
}

static bool copy(rw_editor *editor) {
    rw_buffer text = {.allocator = editor->allocator};
    bool is_copied = rw_edit_copy(editor->session, rw_selected(editor), &text) == RW_OK &&
                     rw_put_on_clipboard(editor, rw_buffer_text(&text));
    rw_buffer_free(&text);
    return is_copied;
}

void rw_nodes_copy(rw_editor *editor) {
    if (copy(editor))
        rw_editor_say(editor, RW_INK_TEXT, "Copied. Any Rowan window can paste it.");
}

void rw_nodes_cut(rw_editor *editor) {
    if (copy(editor))
        rw_nodes_delete(editor);
}

static void paste_under(rw_editor *editor, rw_node parent) {
    char *text = SDL_GetClipboardText();
    bool looks_like_nodes =
        strstr(text, "-nodes-v") || strstr(text, "[[nodes]]") || strstr(text, "Node(");
    if (looks_like_nodes) {
        rw_nodes made;
        rw_node top = rw_session_top(editor->session);
        rw_begin_gesture(editor, "Paste");
        rw_status status =
            rw_edit_paste(editor->session, "clipboard", text, strlen(text), parent, &made);
        take_copies(editor, status, made, top);
    } else {
        rw_editor_say(editor, RW_INK_WARNING, "The clipboard holds no nodes.");
    }
    SDL_free(text);
}

/* Copied nodes have their world transforms, so under the root they are where they were. */
void rw_nodes_paste(rw_editor *editor) {
    paste_under(editor, rw_world_root(editor->world));
}

void rw_nodes_paste_inside(rw_editor *editor) {
    paste_under(editor, rw_primary(editor));
}

void rw_nodes_recover(rw_editor *editor) {
    rw_nodes moved;
    if (rw_edit_recover(editor->session, &moved) != RW_OK)
        return;
    rw_editor_say(editor, RW_INK_TEXT,
                  moved.count ? "Lifted onto the terrain: %u." : "Nothing lies below the terrain.",
                  moved.count);
    if (moved.count > 0)
        rw_select(editor, moved);
}

void rw_nodes_activate_camera(rw_editor *editor) {
    rw_world *world = editor->world;
    rw_node chosen = rw_primary(editor);
    rw_node root = rw_world_root(world);
    rw_begin_gesture(editor, "Set Active Camera");
    for (rw_node node = root; !rw_node_is_null(node);
         node = rw_node_next_within(world, node, root)) {
        const rw_value *active = rw_property_of(editor, node, "camera", "active");
        bool is_chosen = rw_node_equal(node, chosen);
        if (active && active->boolean != is_chosen)
            rw_change(editor, node, "camera.active", rw_value_new_bool(&editor->frame, is_chosen));
    }
    rw_end_gesture(editor);
}

/* Those of `nodes` that lie below no other, in the order of the rows; all, if they are not the
 * selection. */
static rw_nodes find_tops(rw_editor *editor, rw_nodes nodes) {
    rw_node *tops = rw_arena_alloc(&editor->frame, nodes.count * sizeof *tops);
    uint32_t count = 0;
    if (nodes.count == 1 || !tops)
        return (rw_nodes){rw_arena_copy(&editor->frame, nodes.items, sizeof *tops),
                          editor->frame.failed ? 0 : 1};
    rw_node root = rw_world_root(editor->world);
    for (rw_node node = root;
         count < nodes.count &&
         !rw_node_is_null(node = rw_node_next_within(editor->world, node, root));) {
        if (rw_is_selected(editor, node) && !rw_lies_in_selection(editor, node))
            tops[count++] = node;
    }
    return (rw_nodes){tops, count};
}

void rw_nodes_move(rw_editor *editor, rw_nodes nodes, rw_node parent, rw_node before) {
    if (!rw_play_allows(editor, "Moving nodes in the tree"))
        return;
    nodes = find_tops(editor, nodes);
    rw_node top = rw_parent_for_new(editor, parent);
    if (nodes.count > 0 && !rw_node_equal(top, parent) && !rw_node_equal(top, nodes.items[0])) {
        parent = top;
        before = (rw_node){0};
    }
    while (nodes.count > 1 && rw_is_selected(editor, before))
        before = rw_node_next_sibling(editor->world, before);
    rw_begin_gesture(editor, "Move");
    bool fine = true;
    for (uint32_t i = 0; i < nodes.count && fine; i++)
        fine = rw_edit_move(editor->session, nodes.items[i], parent, before) == RW_OK;
    if (!fine)
        rw_session_cancel_group(editor->session);
    rw_end_gesture(editor);
    if (fine)
        rw_select(editor, nodes);
}

const char *rw_free_path(rw_editor *editor, const char *folder, const char *name,
                         const char *extension) {
    char stem[128];
    snprintf(stem, sizeof stem, "%.100s", *name ? name : "Node");
    for (char *at = stem; (at = strpbrk(at, "/\\.:#\"\n\t"));)
        *at = '_';
    const rw_files *files = rw_engine_files(editor->edited);
    for (int number = 1;; number++) {
        const char *path = rw_editor_format(editor, "%s%s%s%.0d%s", folder, *folder ? "/" : "",
                                            stem, number > 1 ? number : 0, extension);
        if (!rw_file_is(files, rw_editor_format(editor, "%s/%s", rw_editor_root(editor), path),
                        RW_FILE_REGULAR))
            return path;
    }
}

void rw_nodes_make_prefabs(rw_editor *editor, rw_nodes nodes, const char *folder) {
    if (!rw_play_allows(editor, "Making a prefab"))
        return;
    nodes = find_tops(editor, nodes);
    rw_node *made = (rw_node *)nodes.items;
    const char *extension =
        strstr(rw_session_path(editor->session), ".ron") ? ".prefab.ron" : ".toml";
    rw_begin_gesture(editor, "Save as Prefab");
    uint32_t count = 0;
    for (; count < nodes.count; count++) {
        const char *path =
            rw_free_path(editor, folder, rw_node_name(editor->world, made[count]), extension);
        if (rw_edit_make_prefab(editor->session, made[count], path, &made[count]) != RW_OK)
            break;
        rw_editor_say(editor, RW_INK_TEXT, "Made %s. It is written when the scene is saved.", path);
    }
    rw_end_gesture(editor);
    if (count > 0)
        rw_select(editor, (rw_nodes){made, count});
}
