/* What the editor remembers of its user: rowan/editor.toml in their configuration folder. */
#ifndef RW_EDITOR_FILES_PREFERENCES_H
#define RW_EDITOR_FILES_PREFERENCES_H

#include "editor/state.h"

void rw_preferences_read(rw_editor *editor);
void rw_preferences_write(const rw_editor *editor);
void rw_preferences_show(rw_editor *editor);

#endif
