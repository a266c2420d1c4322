#include "editor/panels/console.h"

#include "editor/files/launch.h"
#include "editor/log.h"
#include "editor/node_actions.h"

static bool is_shown(const rw_console *console, const rw_console_line *line) {
    return !(line->level == RW_PRINTED && console->hides_output) &&
           !(line->level == RW_WARNING && console->hides_warnings);
}

static void show_line(rw_editor *editor, const rw_gui_rows *rows, uint32_t index,
                      const rw_console_line *line) {
    const char *text = rw_editor_format(editor, "%.*s", (int)strcspn(line->text, "\n"), line->text);
    rw_ink ink = line->level == RW_ERROR ? RW_INK_ERROR : RW_INK_WARNING;
    rw_gui_begin_numbered_scope(index);
    if (rw_gui_row(rows, index, text, false) && line->file)
        rw_launch_code(editor, line->file, line->line);
    rw_gui_tooltip(line->file
                       ? rw_editor_format(editor, "%s\n\nClick to open the file.", line->text)
                       : line->text);
    rw_gui_write_within(
        rw_gui_item_area(), line->level == RW_PRINTED ? RW_INK_TEXT : ink,
        line->repeats > 1 ? rw_editor_format(editor, "(%u×) %s", line->repeats, text) : text);
    if (rw_gui_begin_item_menu()) {
        if (rw_gui_menu_item("Copy", NULL, false, true))
            rw_put_on_clipboard(editor, line->text);
        rw_gui_end_popup();
    }
    rw_gui_end_scope();
}

static void show_switch(const char *label, bool *hides) {
    bool shows = !*hides;
    rw_gui_same_line(0);
    *hides = rw_gui_checkbox(label, &shows, false) ? !shows : *hides;
}

void rw_console_show(rw_editor *editor) {
    rw_console *console = &editor->console;
    if (rw_gui_button("Clear", 0))
        rw_console_clear(editor);
    show_switch("Output", &console->hides_output);
    show_switch("Warnings", &console->hides_warnings);
    uint32_t count = 0;
    for (uint32_t i = 0; i < console->lines.count; i++)
        count += is_shown(console, &console->lines.items[i]);
    rw_gui_begin_child("lines", (rw_vec2){0, 0});
    rw_gui_rows rows = rw_gui_begin_rows(count);
    if (console->has_news && rw_gui_is_scrolled_to_end())
        rw_gui_scroll_by(count * rows.height);
    console->has_news = false;
    for (uint32_t i = 0, index = 0; i < console->lines.count && index < rows.end; i++) {
        if (is_shown(console, &console->lines.items[i]) && index++ >= rows.first)
            show_line(editor, &rows, index - 1, &console->lines.items[i]);
    }
    rw_gui_end_rows(&rows, count);
    rw_gui_end_child();
}
