/* Unsaved edits are kept in the user's own folder, and offered back after a crash. Each editor has
 * a file of its own, whose name starts with a hash of the scene's path. While it runs, it holds the
 * lock of an empty file beside that. */
#ifndef RW_EDITOR_FILES_RECOVERY_H
#define RW_EDITOR_FILES_RECOVERY_H

#include "editor/state.h"

void rw_recovery_offer(rw_editor *editor);
void rw_recovery_keep(rw_editor *editor);
void rw_recovery_write(rw_editor *editor);
void rw_recovery_drop(rw_editor *editor);

#endif
