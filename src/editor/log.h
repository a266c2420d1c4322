/* Keeps the console's lines: diagnostics, and what scripts print. */
#ifndef RW_EDITOR_LOG_H
#define RW_EDITOR_LOG_H

#include "editor/state.h"

void rw_console_report(void *user, const rw_diagnostic *diagnostic);
void rw_console_print(void *editor, const char *line, size_t length);
void rw_console_clear(rw_editor *editor);

#endif
