#include "editor/widgets/dialogs.h"

void rw_dialog_open(rw_editor *editor, const char *title, void (*show)(rw_editor *editor)) {
    editor->dialog = (rw_dialog){.show = show, .title = title};
    editor->restless_frames = 3;
}

void rw_dialog_close(rw_editor *editor) {
    editor->dialog.show = NULL;
    rw_gui_close_popup();
}

void rw_dialog_show(rw_editor *editor) {
    if (!editor->dialog.show || !rw_gui_begin_modal(editor->dialog.title))
        return;
    editor->dialog.show(editor);
    rw_gui_end_popup();
}

bool rw_dialog_field(rw_editor *editor) {
    rw_dialog *dialog = &editor->dialog;
    if (rw_gui_is_appearing() ||
        (dialog->problem[0] && !editor->input.has_active_item && !editor->input.down[RW_GUI_LEFT]))
        rw_gui_focus_next();
    rw_gui_next_width(26 * rw_gui_em());
    return rw_gui_live_field("##text", dialog->text, sizeof dialog->text, "");
}

int rw_dialog_buttons(rw_editor *editor, const char *first, const char *second) {
    const char *labels[] = {first, second};
    double em = rw_gui_em();
    int chosen = 0;
    if (editor->dialog.problem[0])
        rw_gui_paragraph(RW_INK_ERROR, editor->dialog.problem, 26 * em);
    rw_gui_space((rw_vec2){1, em / 2});
    for (int i = 0; i < 2 && labels[i]; i++) {
        chosen = rw_gui_button(labels[i], fmax(6 * em, rw_gui_text_width(labels[i]) + em)) ? i + 1
                                                                                           : chosen;
        rw_gui_same_line(0);
    }
    if (rw_gui_button("Cancel", 6 * em) || editor->has_escape)
        rw_dialog_close(editor);
    return chosen;
}
