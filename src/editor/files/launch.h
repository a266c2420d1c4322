/* Starts the user's code editor and file manager: by a list of arguments, with no shell. */
#ifndef RW_EDITOR_FILES_LAUNCH_H
#define RW_EDITOR_FILES_LAUNCH_H

#include "editor/state.h"

/* `file` is as the process finds it. */
void rw_launch_code(rw_editor *editor, const char *file, uint32_t line);
void rw_launch_code_in_project(rw_editor *editor, const char *path);
void rw_launch_viewer(rw_editor *editor, const char *path);
bool rw_is_code_file(const rw_editor *editor, const char *path);
void rw_launch_reap(rw_editor *editor);

#endif
