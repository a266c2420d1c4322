/* The console: diagnostics, and what scripts print. */
#ifndef RW_EDITOR_PANELS_CONSOLE_H
#define RW_EDITOR_PANELS_CONSOLE_H

#include "editor/state.h"

void rw_console_show(rw_editor *editor);

#endif
