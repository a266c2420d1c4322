#include "editor/panels/conflicts.h"

#include "editor/engines.h"
#include "editor/files/scene_files.h"
#include "editor/selecting.h"

void rw_conflicts_follow(rw_editor *editor) {
    rw_conflict_list *list = &editor->conflicts;
    uint64_t revision = rw_session_revision(editor->session);
    uint64_t conflict_revision = rw_session_conflict_revision(editor->session);
    bool is_current =
        list->count ? list->revision == revision : list->conflict_revision == conflict_revision;
    if (editor->is_in_gesture || (list->is_read && is_current))
        return;
    uint32_t old_count = list->count;
    rw_arena_reset(&list->arena);
    list->first = rw_session_conflicts(editor->session, &list->arena);
    list->revision = revision;
    list->conflict_revision = conflict_revision;
    list->is_read = true;
    list->count = 0;
    for (const rw_session_conflict *conflict = list->first; conflict; conflict = conflict->next)
        list->count++;
    if (list->count > old_count)
        editor->tab = RW_TAB_CONFLICTS;
    else if (list->count == 0 && editor->tab == RW_TAB_CONFLICTS)
        editor->tab = RW_TAB_ASSETS;
}

static void resolve(rw_editor *editor, const rw_session_conflict *conflict, bool takes_theirs) {
    if (conflict->file)
        rw_edit_resolve_in_file(editor->session, conflict->file, conflict->key, takes_theirs);
    else
        rw_edit_resolve(editor->session, rw_session_node(editor->session, conflict->node),
                        conflict->key, takes_theirs);
    rw_editor_follow(editor);
    editor->restless_frames = 2;
}

static const char *subject_of(rw_editor *editor, const rw_session_conflict *conflict) {
    if (!conflict->node.record)
        return conflict->file ? conflict->file : rw_session_path(editor->session);
    return rw_editor_format(editor, "%s",
                            rw_node_name(rw_engine_world(editor->edited),
                                         rw_session_node(editor->session, conflict->node)));
}

static void show_conflict(rw_editor *editor, const rw_session_conflict *conflict) {
    const char *subject = subject_of(editor, conflict);
    rw_gui_begin_scope(subject);
    rw_gui_begin_scope(conflict->key);
    if (conflict->is_out_of_reach) {
        if (rw_gui_button("Open", 0))
            rw_scene_ask_to_open(editor, conflict->file);
    } else {
        bool keeps_ours = rw_gui_button("Keep ours", 0);
        rw_gui_same_line(0);
        if (rw_gui_button("Take theirs", 0) || keeps_ours)
            resolve(editor, conflict, !keeps_ours);
    }
    rw_gui_same_line(0);
    const char *text = rw_editor_format(editor, "%s: %s", subject, conflict->text);
    rw_gui_label(RW_INK_WARNING, text, fmax(rw_gui_room().x, 1));
    rw_gui_tooltip(text);
    if (conflict->node.record && !editor->game && rw_gui_is_hovered() &&
        editor->input.pressed[RW_GUI_LEFT])
        rw_select_node(editor, rw_session_node(editor->session, conflict->node));
    rw_gui_end_scope();
    rw_gui_end_scope();
}

void rw_conflicts_show(rw_editor *editor) {
    rw_gui_text(RW_INK_DIM, "The game cannot be exported until these are settled.");
    rw_gui_begin_child("conflicts", (rw_vec2){0, 0});
    rw_gui_begin_disabled(editor->game != NULL);
    int64_t index = 0;
    for (const rw_session_conflict *conflict = editor->conflicts.first; conflict;
         conflict = conflict->next) {
        rw_gui_begin_numbered_scope(index++);
        show_conflict(editor, conflict);
        rw_gui_end_scope();
    }
    rw_gui_end_disabled();
    rw_gui_end_child();
}
