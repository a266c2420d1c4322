/* The console: diagnostics, and what scripts print. */
#include "editor/state.h"

enum {
    MOST_LINES = 5000,
    LONGEST_LINE = 2000,
    PRINTED = -1,
};

static char *keep(rw_editor *editor, const char *text, size_t length) {
    char *kept = text ? rw_alloc(editor->allocator, length + 1) : NULL;
    if (kept)
        *(char *)mempcpy(kept, text, length) = '\0';
    return kept;
}

static void drop_oldest(rw_editor *editor, uint32_t count) {
    rw_console *console = &editor->console;
    for (uint32_t i = 0; i < count; i++) {
        console->errors -= console->lines.items[i].level == RW_ERROR;
        console->warnings -= console->lines.items[i].level == RW_WARNING;
        rw_free(editor->allocator, console->lines.items[i].text);
        rw_free(editor->allocator, console->lines.items[i].file);
    }
    console->lines.count -= count;
    if (console->lines.count > 0)
        memmove(console->lines.items, console->lines.items + count,
                console->lines.count * sizeof *console->lines.items);
}

void rw_console_clear(rw_editor *editor) {
    drop_oldest(editor, editor->console.lines.count);
    rw_array_free(editor->allocator, &editor->console.lines);
}

/* One that says the same as the last is only counted. */
static void add_line(rw_editor *editor, int level, const char *text, size_t length,
                     const char *file, uint32_t number) {
    rw_console *console = &editor->console;
    rw_console_line *lines = console->lines.items;
    uint32_t count = console->lines.count;
    length = length < LONGEST_LINE ? length : LONGEST_LINE;
    if (count > 0 && lines[count - 1].level == level && strlen(lines[count - 1].text) == length &&
        memcmp(lines[count - 1].text, text, length) == 0) {
        lines[count - 1].repeats++;
        return;
    }
    if (console->lines.count >= MOST_LINES)
        drop_oldest(editor, MOST_LINES / 10);
    rw_console_line line = {level, keep(editor, text, length),
                            keep(editor, file, file ? strlen(file) : 0), number, 1};
    if (!line.text || !rw_array_push(editor->allocator, &console->lines, line)) {
        rw_free(editor->allocator, line.text);
        rw_free(editor->allocator, line.file);
        return;
    }
    console->errors += level == RW_ERROR;
    console->warnings += level == RW_WARNING;
    console->has_news = true;
}

void rw_console_report(void *user, const rw_diagnostic *diagnostic) {
    rw_editor *editor = user;
    const rw_reporter *outer = &editor->options.engine.world.reporter;
    const char *file = diagnostic->file;
    const char *inside =
        file && editor->edited ? rw_path_within(rw_editor_root(editor), file) : NULL;
    char text[LONGEST_LINE];
    snprintf(text, sizeof text, "%s%s%.0u%s%s", file ? inside ? inside : file : "",
             diagnostic->line ? ":" : "", diagnostic->line, file ? ": " : "", diagnostic->message);
    add_line(editor, (int)diagnostic->severity, text, strlen(text), file, diagnostic->line);
    rw_editor_say(editor, diagnostic->severity == RW_ERROR ? RW_INK_ERROR : RW_INK_WARNING, "%s",
                  text);
    snprintf(editor->last_fault, sizeof editor->last_fault, "%s", diagnostic->message);
    editor->frames_at_fault = editor->frames + editor->is_in_frame;
    editor->restless_frames = 2;
    if (outer->report)
        outer->report(outer->user, diagnostic);
}

void rw_console_print(void *editor, const char *line, size_t length) {
    for (const char *end; (end = memchr(line, '\n', length)) && end + 1 < line + length;
         line = end + 1) {
        add_line(editor, PRINTED, line, (size_t)(end - line), NULL, 0);
        length -= (size_t)(end + 1 - line);
    }
    add_line(editor, PRINTED, line, length, NULL, 0);
}

static bool is_shown(const rw_console *console, const rw_console_line *line) {
    return !(line->level == PRINTED && console->hides_output) &&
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
        rw_gui_item_area(), line->level == PRINTED ? RW_INK_TEXT : ink,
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
