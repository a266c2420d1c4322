#include "editor/log.h"

enum {
    MOST_LINES = 5000,
    LONGEST_LINE = 2000,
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
        add_line(editor, RW_PRINTED, line, (size_t)(end - line), NULL, 0);
        length -= (size_t)(end + 1 - line);
    }
    add_line(editor, RW_PRINTED, line, length, NULL, 0);
}
