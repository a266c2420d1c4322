/* Puts a frame on the screen, also amid long work. */
#ifndef RW_EDITOR_PRESENTING_H
#define RW_EDITOR_PRESENTING_H

#include "editor/state.h"

void rw_editor_present(rw_editor *editor);
void rw_editor_show_progress(void *user, const char *work, double share);

#endif
