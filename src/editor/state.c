#include "editor/state.h"

double rw_editor_clock(const rw_editor *editor) {
    return editor->options.engine.clock(editor->options.engine.user);
}

const char *rw_editor_format(rw_editor *editor, const char *format, ...) {
    char text[2 * RW_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *kept = rw_arena_text(&editor->frame, text, strlen(text));
    return kept ? kept : "";
}

void rw_editor_say(rw_editor *editor, rw_ink ink, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(editor->status, sizeof editor->status, format, values);
    va_end(values);
    editor->status[strcspn(editor->status, "\n")] = '\0';
    editor->status_ink = ink;
    editor->status_until = rw_editor_clock(editor) + (ink == RW_INK_TEXT ? 4 : 12);
}
